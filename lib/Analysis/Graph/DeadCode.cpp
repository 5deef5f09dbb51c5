//===- DeadCode.cpp - Drops what a function computes for nothing ----------===//

#include "Analysis/Graph/DeadCode.h"
#include "llvm/ADT/BitVector.h"

namespace synclint {

/// Named copies and the reads of them stay, since a repair asks about them.
static bool onlyGivesValue(const Instruction &I) {
  switch (I.Op) {
  case Opcode::Const:
  case Opcode::Undef:
  case Opcode::Address:
  case Opcode::Offset:
    return true;
  case Opcode::Copy:
    return !I.is(Flag::Assigns) && I.Ty.Class == Type::Pointer;
  default:
    return false;
  }
}

void removeDeadCode(Body &Code,
                    llvm::function_ref<bool(Function &)> HasNoEffect) {
  llvm::BitVector Live(Code.instructionCount());
  // Definitions stand ahead of their uses.
  for (Block *B : llvm::reverse(Code.Blocks)) {
    for (const Instruction *I : llvm::reverse(B->Instructions)) {
      if (I->Op == Opcode::Call ? !HasNoEffect(*I->Callee)
                                : !onlyGivesValue(*I))
        Live.set(I->Id);
      if (Live[I->Id])
        for (const Instruction *Operand : I->Operands)
          Live.set(Operand->Id);
    }
    llvm::erase_if(B->Instructions,
                   [&](const Instruction *I) { return !Live[I->Id]; });
  }
}

} // namespace synclint
