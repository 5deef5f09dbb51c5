cmake_minimum_required(VERSION 3.25)

# The compiler that comes with the libraries builds synclint fastest. pip always
# sets CXX, to the compiler that built Python.
if(SKBUILD OR NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER clang++-22)
endif()
project(synclint VERSION 0.2.0 LANGUAGES C CXX)

find_program(SYNCLINT_NVCC nvcc)
include(CMakeDependentOption)
cmake_dependent_option(SYNCLINT_KERNELS "Build the reference kernels" ON SYNCLINT_NVCC OFF)
option(SYNCLINT_CLANGD "Build synclint-clangd, which needs clangd's libraries" ON)
option(SYNCLINT_BOLT "Optimize the command line with BOLT" OFF)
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

include(cmake/Prerequisites.cmake)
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
