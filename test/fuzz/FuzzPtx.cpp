//===- FuzzPtx.cpp - The text of asm statements ---------------------------===//

#include "Model/Ptx.h"

using namespace synclint;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  for (const PtxInstruction &Instruction : parsePtx({Data, Size})) {
    findPtxInstruction(Instruction.Mnemonic);
    findPtxArithmetic(Instruction.Mnemonic);
    for (const auto &Operand : Instruction.Operands)
      for (llvm::StringRef Name : Operand)
        findPtxRegister(Name.ltrim('%'));
  }
  return 0;
}
