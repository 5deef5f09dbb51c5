//===- FuzzFlags.cpp - Compile commands, one argument a line --------------===//

#include "Frontend/Command/Flags.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  // What follows an empty line is the options file "options".
  auto [Command, Options] = StringRef(Data, Size).split("\n\n");
  vfs::InMemoryFileSystem FS;
  FS.addFile("/options", 0, MemoryBuffer::getMemBufferCopy(Options));
  std::vector<std::string> Args;
  for (StringRef Arg : split(Command, '\n'))
    Args.push_back(Arg.str());
  consumeError(synclint::translateFlags(Args, "/", FS).takeError());
  return 0;
}
