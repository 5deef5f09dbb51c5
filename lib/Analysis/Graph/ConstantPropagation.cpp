//===- ConstantPropagation.cpp - Conditional constant propagation ---------===//

#include "Analysis/Graph/Passes.h"
#include "IR/Evaluate.h"

namespace synclint {

namespace {

class Folder {
public:
  explicit Folder(Body &Code) : Code(Code) {}
  void run();

private:
  bool visit(const Block &B);
  bool isTaken(const Block &From, const Block &To) const;
  std::optional<int64_t> compute(const Instruction &I) const;
  std::optional<int64_t> meet(const Instruction &I) const;
  void rewrite();

  Body &Code;
  /// By instruction. One that is not visited may yet have any value.
  std::vector<bool> Visited;
  bool MustRestart = false;
};

} // namespace

/// The operand that a select or a choose takes, if that is known.
static Instruction *chosenOperand(const Instruction &I) {
  if (I.Op == Opcode::Select && I.operand(0)->Constant)
    return I.operand(*I.operand(0)->Constant ? 1 : 2);
  if (I.Op == Opcode::Choose && I.operand(1)->Constant)
    return I.operand(*I.operand(1)->Constant == I.cellAddress() ? 2 : 0);
  return nullptr;
}

bool Folder::isTaken(const Block &From, const Block &To) const {
  const Instruction &End = *From.terminator();
  if (!Visited[End.Id])
    return false;
  return End.Op != Opcode::Branch || !End.operand(0)->Constant ||
         From.Successors[*End.operand(0)->Constant ? 0 : 1] == &To;
}

std::optional<int64_t> Folder::meet(const Instruction &I) const {
  std::optional<int64_t> Common;
  for (const auto &[Index, Operand] : llvm::enumerate(I.Operands)) {
    if (!Visited[Operand->Id] ||
        (I.Op == Opcode::Phi &&
         !isTaken(*I.Parent->Predecessors[Index], *I.Parent)))
      continue;
    if (!Operand->Constant || (Common && Common != Operand->Constant))
      return std::nullopt;
    Common = Operand->Constant;
  }
  return Common;
}

std::optional<int64_t> Folder::compute(const Instruction &I) const {
  switch (I.Op) {
  case Opcode::Const:
    return I.value();
  case Opcode::Address:
    return I.Memory->Base;
  case Opcode::Copy:
  case Opcode::Assumed:
    return I.operand(0)->Constant;
  case Opcode::IsConstant:
    return I.operand(0)->Constant.has_value();
  case Opcode::Phi:
  case Opcode::Merge:
    return meet(I);
  case Opcode::Select:
  case Opcode::Choose: {
    const Instruction *Chosen = chosenOperand(I);
    return Chosen ? Chosen->Constant : std::nullopt;
  }
  default:
    break;
  }
  if (!I.isArithmetic())
    return std::nullopt;
  if ((I.Op == Opcode::Mul || I.Op == Opcode::And) &&
      (I.operand(0)->Constant == 0 || I.operand(1)->Constant == 0))
    return 0;
  return evaluate(I);
}

bool Folder::visit(const Block &B) {
  if (MustRestart ||
      (B.Id != 0 && llvm::none_of(B.Predecessors, [&](const Block *From) {
         return isTaken(*From, B);
       })))
    return false;
  bool Changed = false;
  for (Instruction *I : B.Instructions) {
    if (Visited[I->Id] && !I->Constant)
      continue;
    const std::optional<int64_t> Value = compute(*I);
    if (Visited[I->Id] && Value == I->Constant)
      continue;
    // Its answer turns from yes to no, and all that followed is void.
    if (Visited[I->Id] && I->Op == Opcode::IsConstant) {
      I->Op = Opcode::Const;
      I->Operands.clear();
      MustRestart = true;
    }
    I->Constant = Visited[I->Id] ? std::nullopt : Value;
    Visited[I->Id] = true;
    Changed = true;
  }
  return Changed;
}

void Folder::rewrite() {
  for (Block *B : Code.Blocks) {
    Instruction *End = B->terminator();
    if (!Visited[End->Id])
      continue;
    for (Instruction *I : B->Instructions) {
      if (Instruction *Chosen = chosenOperand(*I))
        I->becomeCopyOf(Chosen);
      else if (I->Op == Opcode::Merge)
        llvm::erase_if(I->Operands, [&](const Instruction *Operand) {
          return !Visited[Operand->Id];
        });
    }
    if (End->Op == Opcode::Branch && End->operand(0)->Constant) {
      B->unlink(*End->operand(0)->Constant ? 1 : 0);
      End->Op = Opcode::Jump;
      End->Operands.clear();
    }
  }
  Code.removeUnreachableBlocks();
}

void Folder::run() {
  do {
    Visited.assign(Code.instructionCount(), false);
    iterateUntilStable(Code, [&](const Block &B) { return visit(B); });
  } while (std::exchange(MustRestart, false));
  rewrite();
}

void propagateConstants(Body &Code) { Folder(Code).run(); }

} // namespace synclint
