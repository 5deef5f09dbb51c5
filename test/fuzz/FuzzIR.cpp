//===- FuzzIR.cpp - What the IR's reader accepts, it accepts again --------===//

#include "IR/Printer.h"
#include "IR/Reader.h"
#include "llvm/Support/raw_ostream.h"

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  auto Mod = llvm::expectedToOptional(synclint::readModule({Data, Size}));
  if (!Mod)
    return 0;
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  synclint::printModule(OS, (*Mod)->Functions);
  llvm::cantFail(synclint::readModule(Text));
  return 0;
}
