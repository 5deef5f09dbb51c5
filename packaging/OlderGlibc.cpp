//===- OlderGlibc.cpp - Lets the programs run on glibc 2.35 ---------------===//
//
// LLVM names its temporary files with arc4random(), which is all that would tie
// the program to glibc 2.36 and so keep it off Ubuntu 22.04.
//
//===----------------------------------------------------------------------===//

#include <cstdint>
#include <cstdlib>
#include <sys/random.h>

extern "C" uint32_t arc4random() noexcept {
  uint32_t Value;
  if (getentropy(&Value, sizeof(Value)) != 0)
    std::abort();
  return Value;
}
