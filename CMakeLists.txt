cmake_minimum_required(VERSION 3.25)
project(synclint VERSION 0.1.0 LANGUAGES C CXX)

option(SYNCLINT_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_package(Clang 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_library(Z3_LIBRARY z3 REQUIRED)

include(cmake/AddSynclint.cmake)

add_subdirectory(lib)
