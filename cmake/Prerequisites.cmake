# Finds what the build needs, and names all that is missing in one message.
set(missing "")

find_package(Clang 22.1 QUIET CONFIG HINTS /usr/lib/llvm-22)
if(NOT Clang_FOUND)
  list(APPEND missing "LLVM and Clang 22 with their development files (llvm-22-dev \
libclang-22-dev libclang-cpp22-dev clang-22 clang-format-22 clang-tidy-22 clang-tools-22 clangd-22)")
elseif(NOT TARGET clangTidyMain)
  list(APPEND missing "clang-tidy's static libraries (libclang-22-dev)")
elseif(SYNCLINT_CLANGD AND NOT TARGET clangdMain)
  list(APPEND missing "clangd's static libraries (libclang-22-dev), or -DSYNCLINT_CLANGD=OFF")
endif()

find_library(Z3_LIBRARY z3)
if(NOT Z3_LIBRARY)
  list(APPEND missing "Z3 (libz3-dev)")
endif()

find_library(ZSTD_ARCHIVE libzstd.a)
if(NOT ZSTD_ARCHIVE)
  list(APPEND missing "zstd's static library (libzstd-dev)")
endif()

find_package(ZLIB QUIET)
if(NOT ZLIB_FOUND)
  list(APPEND missing "zlib (zlib1g-dev)")
endif()

if(SYNCLINT_BOLT)
  find_program(SYNCLINT_LLVM_BOLT llvm-bolt PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
  if(NOT SYNCLINT_LLVM_BOLT)
    list(APPEND missing "BOLT (bolt-22), or -DSYNCLINT_BOLT=OFF")
  endif()
  # GNU strip breaks what BOLT writes.
  set(CMAKE_STRIP ${LLVM_TOOLS_BINARY_DIR}/llvm-strip)
endif()

if(missing)
  list(JOIN missing "\n  " missing)
  message(FATAL_ERROR "To build synclint, install what follows. The names in brackets are "
    "Debian's packages. A released wheel or tarball needs none of it.\n  ${missing}\n")
endif()
