//===- Forwarding.cpp - Takes simple locals out of memory -----------------===//

#include "Lowering/Forwarding.h"
#include "llvm/ADT/DenseMap.h"

namespace synclint {

namespace {

struct Local {
  const Block *DeclaredIn = nullptr;
  Instruction *Store = nullptr;
  bool IsSimple = true;
};

using LocalMap = llvm::SmallDenseMap<const Object *, Local, 16>;

} // namespace

static LocalMap classify(const Body &Code) {
  LocalMap Locals;
  for (const Block *B : Code.Blocks)
    for (Instruction *I : B->Instructions) {
      if (I->Op == Opcode::Declare)
        Locals[I->Memory].DeclaredIn = B;
      for (const auto &[Index, Operand] : llvm::enumerate(I->Operands)) {
        if (Operand->Op != Opcode::Address)
          continue;
        Local &Used = Locals[Operand->Memory];
        if (I->Op == Opcode::Store && Index == 0)
          Used.IsSimple &= !std::exchange(Used.Store, I) &&
                           Used.DeclaredIn == B && I->Ty == I->operand(1)->Ty &&
                           I->Ty.Size == Operand->Memory->Size;
        else
          Used.IsSimple &=
              I->Op == Opcode::Load && Used.Store && I->Ty == Used.Store->Ty;
      }
    }
  return Locals;
}

void forwardSimpleLocals(Body &Code) {
  const LocalMap Locals = classify(Code);
  const auto StoreTo = [&](const Object *Memory) -> Instruction * {
    const auto Found = Locals.find(Memory);
    return Found != Locals.end() && Found->second.IsSimple ? Found->second.Store
                                                           : nullptr;
  };
  for (Block *B : Code.Blocks) {
    for (Instruction *I : B->Instructions) {
      const Object *Memory = I->Op == Opcode::Load || I->Op == Opcode::Store
                                 ? I->operand(0)->Memory
                                 : nullptr;
      Instruction *Store = Memory ? StoreTo(Memory) : nullptr;
      if (!Store)
        continue;
      if (I == Store && !Memory->Name.empty())
        I->Name = Memory->Name;
      I->becomeCopyOf(I == Store ? I->operand(1) : Store);
    }
    llvm::erase_if(B->Instructions, [&](const Instruction *I) {
      return I->Memory && StoreTo(I->Memory);
    });
  }
}

} // namespace synclint
