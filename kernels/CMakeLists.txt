# The reference kernels. This folder also builds alone, with only CMake and nvcc.
cmake_minimum_required(VERSION 3.24)
project(synclint-kernels LANGUAGES CXX CUDA)

set(SYNCLINT_REPAIRED_KERNELS "" CACHE PATH
  "A folder of repaired *_wrong.cu files to test in place of the right forms")

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
find_package(CUDAToolkit REQUIRED)
include_directories(${PROJECT_SOURCE_DIR})
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>")
if(SYNCLINT_WERROR)
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()

set(right_forms
  accumulate.cu accumulate_tuned.cu hillis_steele.cu scan.cu scan_registers.cu
  scan_pipelined.cu scan_tuned.cu masked_guarded.cu masked_compute_all.cu
  masked_voted.cu spare_threads.cu warp_branches.cu)
set(wrong_forms
  accumulate_wrong.cu hillis_steele_wrong.cu masked_guarded_wrong.cu
  spare_threads_wrong.cu)
set(racy_forms accumulate_wrong_race.cu hillis_steele_wrong_race.cu)
set(wrong_pipelines scan_pipelined_wrong_phase.cu scan_pipelined_wrong_wait.cu)

if(SYNCLINT_REPAIRED_KERNELS)
  include(UseRepairedCopies.cmake)
  use_repaired_copies(right_forms ${SYNCLINT_REPAIRED_KERNELS} ${wrong_forms})
endif()

add_library(synclintKernels STATIC ${right_forms})
target_include_directories(synclintKernels INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(synclintKernels PUBLIC CUDA::cudart_static)

# These are compiled to keep them valid CUDA. They may hang, so nothing links them.
add_library(synclintWrongKernels OBJECT
  ${wrong_forms} ${racy_forms} ${wrong_pipelines})

add_library(synclintKernelsDevice OBJECT test/device.cpp)
target_link_libraries(synclintKernelsDevice PUBLIC CUDA::cudart_static)

add_executable(kernels-test
  test/main.cpp test/table.cpp test/accumulate_test.cpp
  test/hillis_steele_test.cpp test/scan_test.cpp test/masked_test.cpp
  test/spare_threads_test.cpp test/warp_branches_test.cpp)
target_link_libraries(kernels-test PRIVATE synclintKernels synclintKernelsDevice)
add_test(NAME kernels COMMAND kernels-test)
set_tests_properties(kernels PROPERTIES SKIP_RETURN_CODE 77)

add_executable(kernels-bench EXCLUDE_FROM_ALL bench/main.cpp bench/cub_scan.cu)
target_link_libraries(kernels-bench PRIVATE synclintKernels synclintKernelsDevice)
