cmake_minimum_required(VERSION 3.25)
project(synclint VERSION 0.1.0 LANGUAGES C CXX)

find_program(SYNCLINT_NVCC nvcc)
include(CMakeDependentOption)
cmake_dependent_option(SYNCLINT_KERNELS "Build the reference kernels" ON SYNCLINT_NVCC OFF)
option(SYNCLINT_WERROR "Treat compiler warnings as errors" OFF)
set(SYNCLINT_SANITIZERS "" CACHE STRING "The value of -fsanitize=, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CXX_FLAGS MATCHES "-O")
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_package(Clang 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_library(Z3_LIBRARY z3 REQUIRED)

find_program(SYNCLINT_LLVM_BOLT llvm-bolt PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
set(can_bolt SYNCLINT_LLVM_BOLT "CMAKE_BUILD_TYPE STREQUAL Release"
  "CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64" "NOT SYNCLINT_SANITIZERS")
cmake_dependent_option(SYNCLINT_BOLT "Optimize the command line with BOLT" ON "${can_bolt}" OFF)
if(SYNCLINT_BOLT)
  # GNU strip breaks what BOLT writes.
  set(CMAKE_STRIP ${LLVM_TOOLS_BINARY_DIR}/llvm-strip)
endif()

include(cmake/AddSynclint.cmake)
include(cmake/StaticClang.cmake)

add_subdirectory(lib)
add_subdirectory(tool)
add_subdirectory(packaging)
add_subdirectory(test)

enable_testing()
if(SYNCLINT_KERNELS)
  add_subdirectory(kernels)
endif()
