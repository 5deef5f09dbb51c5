//===- DeadCode.cpp - Drops what a function computes for nothing ----------===//

#include "Analysis/Graph/DeadCode.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace synclint {

/// Named copies and the reads of them stay, since a repair asks about them.
static bool onlyGivesValue(const Instruction &I) {
  switch (I.Op) {
  case Opcode::Const:
  case Opcode::Undef:
  case Opcode::Address:
  case Opcode::Offset:
  case Opcode::Param:
    return true;
  case Opcode::Copy:
    return I.Ty.Class == Type::Pointer &&
           (!I.is(Flag::Assigns) || I.operand(0)->Op == Opcode::Param);
  default:
    return false;
  }
}

static llvm::SmallBitVector usedParameters(const Function &F) {
  llvm::SmallBitVector Used(F.Parameters.size());
  for (const Block *B : F.Code.Blocks)
    for (const Instruction *I : B->Instructions)
      if (I->Op == Opcode::Param)
        Used.set(I->parameterIndex());
  return Used;
}

void removeDeadCode(
    Body &Code,
    llvm::function_ref<const FunctionSummary *(const Function &)> SummaryOf) {
  // Most of the arguments in CuTe are objects that have only a type.
  llvm::SmallDenseMap<const Function *, llvm::SmallBitVector> Used;
  Instruction *Ignored = nullptr;
  const auto DropIgnoredPointers = [&](Instruction &Call) {
    const auto [Entry, IsNew] = Used.try_emplace(Call.Callee);
    if (IsNew)
      Entry->second = usedParameters(*Call.Callee);
    for (const auto &[Index, Argument] : llvm::enumerate(Call.Operands))
      if (Argument->Ty == PointerType && Index < Entry->second.size() &&
          !Entry->second[Index])
        Argument = Ignored =
            Ignored ? Ignored : Code.create(Opcode::Undef, PointerType);
  };

  llvm::BitVector Live(Code.instructionCount() + 1);
  llvm::SmallPtrSet<const Object *, 8> Addressed;
  // Definitions stand ahead of their uses.
  for (Block *B : llvm::reverse(Code.Blocks))
    for (Instruction *I : llvm::reverse(B->Instructions)) {
      const FunctionSummary *Called =
          I->Op == Opcode::Call ? SummaryOf(*I->Callee) : nullptr;
      if (Called ? Called->HasEffect : !onlyGivesValue(*I))
        Live.set(I->Id);
      if (!Live[I->Id])
        continue;
      if (Called)
        DropIgnoredPointers(*I);
      if (I->Op == Opcode::Address)
        Addressed.insert(I->Memory);
      for (const Instruction *Operand : I->Operands)
        Live.set(Operand->Id);
    }
  for (Block *B : Code.Blocks)
    llvm::erase_if(B->Instructions, [&](const Instruction *I) {
      return I->Op == Opcode::Declare ? !Addressed.contains(I->Memory)
                                      : !Live[I->Id];
    });
  if (Ignored) {
    Ignored->Parent = &Code.front();
    Code.front().Instructions.insert(Code.front().Instructions.begin(),
                                     Ignored);
  }
}

} // namespace synclint
