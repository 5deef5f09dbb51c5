# Each target's seeds are in Inputs/. To run one:
#
#   cmake -B build-fuzz -G Ninja -DCMAKE_CXX_COMPILER=clang++-22 -DSYNCLINT_FUZZERS=ON \
#     -DSYNCLINT_SANITIZERS=fuzzer-no-link,address,undefined
#   ninja -C build-fuzz fuzz-flags && mkdir corpus
#   build-fuzz/bin/fuzz-flags corpus test/fuzz/Inputs/flags
#
# fuzz_python.py does the same for the part of synclint that is in Python.
option(SYNCLINT_FUZZERS "Build the libFuzzer targets" OFF)

function(add_fuzzer parser library)
  string(TOLOWER fuzz-${parser} name)
  if(SYNCLINT_FUZZERS)
    add_executable(${name} Fuzz${parser}.cpp)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    # For the linters.
    add_library(${name} OBJECT EXCLUDE_FROM_ALL Fuzz${parser}.cpp)
  endif()
  target_link_libraries(${name} PRIVATE ${library} $<TARGET_FILE:clangTidy> clang-cpp LLVM)
endfunction()

add_fuzzer(Baseline synclintReport)
add_fuzzer(Configuration synclintConfig)
add_fuzzer(Flags synclintCommand)
add_fuzzer(IR synclintIR)
add_fuzzer(Literals synclintEmbedded)
add_fuzzer(Notebook synclintEmbedded)
add_fuzzer(Ptx synclintModel)
