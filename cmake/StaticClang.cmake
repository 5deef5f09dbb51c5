# synclintStaticClang links LLVM and Clang into a program, which then starts
# several times as fast and runs where they are not installed.
#
# The archives are named as files, because their imported targets would bring in
# the shared libraries as well. The linker takes only the members it needs.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libLLVM*.a ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a
  ${LLVM_LIBRARY_DIR}/libclangdMain.a ${LLVM_LIBRARY_DIR}/libclangdSupport.a)
# synclint-clangd takes all of this one.
list(FILTER archives EXCLUDE REGEX DaemonTweaks)
list(JOIN archives , archives)

add_library(synclintStaticClang INTERFACE)
target_link_libraries(synclintStaticClang INTERFACE
  "$<LINK_GROUP:RESCAN,${archives}>" ${ZSTD_ARCHIVE} ZLIB::ZLIB)
target_link_options(synclintStaticClang INTERFACE LINKER:--gc-sections LINKER:--as-needed)
target_sources(synclintStaticClang INTERFACE ${PROJECT_SOURCE_DIR}/packaging/OlderGlibc.cpp)
