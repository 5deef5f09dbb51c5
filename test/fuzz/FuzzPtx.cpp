//===- FuzzPtx.cpp - The text of asm statements ---------------------------===//

#include "Model/Ptx.h"

using namespace synclint;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  for (const AsmDialect Dialect : {AsmDialect::Ptx, AsmDialect::Amd})
    for (const PtxInstruction &Instruction : parsePtx({Data, Size}, Dialect)) {
      findPtxInstruction(Instruction.Mnemonic);
      ptxTypeSize(Instruction.Mnemonic);
      for (const PtxOperand &Operand : Instruction.Operands)
        for (llvm::StringRef Name : Operand.Words)
          findPtxRegister(Name.ltrim('%'));
    }
  return 0;
}
