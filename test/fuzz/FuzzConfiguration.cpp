//===- FuzzConfiguration.cpp - The contents of .synclint.yaml -------------===//

#include "Config/Configuration.h"

using namespace synclint;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  std::string Text(Data, Size);
  if (auto Config = llvm::expectedToOptional(
          parseConfiguration({Text, "/project/.synclint.yaml"}))) {
    Config->excludes("/project/third_party/kernel.cu");
    Config->instantiationsFor("template <int N> __global__ void scan() {}");
  }
  return 0;
}
