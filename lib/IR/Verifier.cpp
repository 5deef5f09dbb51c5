//===- Verifier.cpp - Checks the invariants of the IR ---------------------===//

#include "IR/Verifier.h"
#include "IR/Printer.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace synclint {

static bool hasRightOperandCount(const Instruction &I) {
  const size_t Count = I.Operands.size();
  switch (I.Op) {
  case Opcode::Phi:
    return Count == I.Parent->Predecessors.size();
  case Opcode::Launch:
    return Count >= LaunchArguments;
  case Opcode::Return:
    return Count <= 1;
  default:
    const int Wanted = opcodeInfo(I.Op).OperandCount;
    return Wanted == OpcodeInfo::Variadic || Count == size_t(Wanted);
  }
}

static bool hasAttributeInRange(const Instruction &I) {
  switch (I.Op) {
  case Opcode::Register:
    return I.reg() <= Register::LinearId;
  case Opcode::Unknown:
  case Opcode::Assumed:
    return I.scope() <= Scope::Grid;
  case Opcode::Shuffle:
    return I.shuffleMode() <= ShuffleMode::Xor;
  case Opcode::AsyncCopy:
  case Opcode::CommitCopies:
  case Opcode::AwaitCopies:
    return I.completion() <= Completion::Barrier;
  default:
    return true;
  }
}

/// Null if nothing is wrong.
static const char *findFault(const Instruction &I, const Block &B) {
  if (I.Parent != &B)
    return "has another block for its parent";
  if (I.isTerminator() != (&I == B.Instructions.back()))
    return I.isTerminator() ? "ends a block before its end"
                            : "is last in its block, but no terminator";
  if (!hasRightOperandCount(I))
    return "has the wrong number of operands";
  if (!hasAttributeInRange(I))
    return "has an attribute that is out of range";
  if (I.isTerminator() &&
      B.Successors.size() !=
          (I.Op == Opcode::Branch ? 2U : I.Op == Opcode::Jump))
    return "has the wrong number of successors";
  if ((I.Op == Opcode::Address || I.Op == Opcode::Declare) && !I.Memory)
    return "names no object";
  if (I.Op == Opcode::Call && !I.Callee)
    return "names no callee";
  if (I.isArithmetic() && !I.Ty.isInteger())
    return "is arithmetic, but not on integers";
  return nullptr;
}

static const char *findFault(const Block &B, const Body &Code) {
  const auto IsPlaced = [&](const Block *Other) {
    return Other->Id < Code.Blocks.size() && Code.Blocks[Other->Id] == Other;
  };
  if (!IsPlaced(&B))
    return "is not at the position that its number gives";
  if (B.Instructions.empty())
    return "is empty";
  if (B.Id == 0 && !B.Predecessors.empty())
    return "is the entry, and has predecessors";
  if (!llvm::all_of(B.Successors, IsPlaced) ||
      !llvm::all_of(B.Predecessors, IsPlaced))
    return "has an edge to a block that is not in the body";
  for (const Block *Before : B.Predecessors)
    if (!llvm::is_contained(Before->Successors, &B))
      return "has a predecessor that does not lead to it";
  return nullptr;
}

llvm::Error verify(const Body &Code) {
  llvm::BitVector Seen(Code.instructionCount());
  int64_t UnmatchedEdges = 0;
  for (const Block *B : Code.Blocks) {
    if (const char *Fault = findFault(*B, Code))
      return llvm::createStringError(llvm::formatv("b{0} {1}", B->Id, Fault));
    UnmatchedEdges += std::ssize(B->Successors) - std::ssize(B->Predecessors);
    for (const Instruction *I : B->Instructions) {
      assert(!llvm::is_contained(I->Operands, nullptr) && "a null operand");
      if (const char *Fault = Seen[I->Id] ? "stands twice" : findFault(*I, *B))
        return llvm::createStringError(llvm::formatv("'{0}' {1}", *I, Fault));
      Seen.set(I->Id);
    }
  }
  return UnmatchedEdges == 0
             ? llvm::Error::success()
             : llvm::createStringError("an edge is known at only one end");
}

void assertValid([[maybe_unused]] const Body &Code,
                 [[maybe_unused]] llvm::StringRef Pass) {
#ifndef NDEBUG
  if (llvm::Error E = verify(Code))
    llvm::reportFatalInternalError("after " + Pass + ": " +
                                   toString(std::move(E)));
#endif
}

} // namespace synclint
