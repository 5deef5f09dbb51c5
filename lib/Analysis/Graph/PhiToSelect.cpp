//===- PhiToSelect.cpp - Replaces phis by selects -------------------------===//
//
// Walk back from a join to its dominator, and label each block with the value
// that the phi takes if control gets from there to the join. A branch whose
// successors have different labels decides the phi, and gets a select as its
// label:
//
//        a            label(c) = 2
//       / \           label(b) = select(b, 1, 2)
//      b   |          label(a) = select(a, label(b), 2)
//     / \  |
//    |    c           A successor that cannot reach the join, such as an early
//   1 \  / 2          return or the next iteration of a loop, does not count.
//     join
//
//===----------------------------------------------------------------------===//

#include "Analysis/Graph/Passes.h"

namespace synclint {

namespace {

/// Finds what lies between a join and its dominator.
class JoinRegions {
public:
  JoinRegions(const Body &Code, const ControlFlow &Flow)
      : Flow(Flow), SkipsTo(Code.Blocks.size()) {}

  /// The blocks from the join's dominator up to it, last first. Leaves out the
  /// inside of a closed region, if that was asked for earlier, so that nested
  /// branches are walked once.
  llvm::SmallVector<Block *> before(Block &Join);
  /// The join at which all ways from \p B meet, if the blocks between the two
  /// are left out.
  Block *skipsTo(const Block &B) const { return SkipsTo[B.Id]; }

private:
  const ControlFlow &Flow;
  std::vector<Block *> SkipsTo;
};

} // namespace

llvm::SmallVector<Block *> JoinRegions::before(Block &Join) {
  Block *Top = Flow.immediateDominator(Join);
  llvm::SmallSetVector<Block *, 16> Found(Join.Predecessors.begin(),
                                          Join.Predecessors.end());
  for (size_t I = 0; I < Found.size(); ++I) {
    Block *B = Found[I];
    if (B == Top)
      continue;
    if (Block *Above = Flow.immediateDominator(*B); skipsTo(*Above) == B)
      Found.insert(Above);
    else
      for (Block *Before : B->Predecessors)
        if (!ControlFlow::isBackEdge(*Before, *B))
          Found.insert(Before);
  }
  const auto StaysInside = [&](const Block *B) {
    return skipsTo(*B) || llvm::all_of(B->Successors, [&](Block *Next) {
             return Next == &Join || (Found.contains(Next) &&
                                      !ControlFlow::isBackEdge(*B, *Next));
           });
  };
  llvm::SmallVector<Block *> Sorted(Found.getArrayRef());
  llvm::sort(Sorted,
             [](const Block *A, const Block *B) { return A->Id > B->Id; });
  if (llvm::all_of(Sorted, StaysInside))
    SkipsTo[Top->Id] = &Join;
  return Sorted;
}

static bool areSame(const Instruction *A, const Instruction *B) {
  return A->strip() == B->strip() ||
         (A->Constant && A->Constant == B->Constant);
}

/// \p Labels is indexed by block, and null for those outside the region.
static void gate(Instruction &Phi, llvm::ArrayRef<Block *> Region,
                 const JoinRegions &Known, std::vector<Instruction *> &Labels,
                 std::vector<Instruction *> &Selects) {
  Block &Join = *Phi.Parent;
  for (const auto &[Before, Value] : llvm::zip(Join.Predecessors, Phi.Operands))
    Labels[Before->Id] = Value;
  for (Block *B : Region) {
    if (const Block *Later = Known.skipsTo(*B); Later && Later != &Join) {
      Labels[B->Id] = Labels[Later->Id];
      continue;
    }
    llvm::SmallVector<Instruction *, 2> Arms;
    for (const Block *Successor : B->Successors) {
      if (Successor == &Join)
        Arms.push_back(Labels[B->Id]);
      else if (!ControlFlow::isBackEdge(*B, *Successor) &&
               Labels[Successor->Id])
        Arms.push_back(Labels[Successor->Id]);
    }
    assert(!Arms.empty() && "each block of the region reaches the join");
    Instruction *Label = Arms.front();
    if (Arms.size() == 2 && !areSame(Arms[0], Arms[1])) {
      const Instruction &Branch = *B->terminator();
      Label = Selects.emplace_back(
          Join.Owner->createNear(Branch, Opcode::Select, Phi.Ty,
                                 {Branch.operand(0), Arms[0], Arms[1]}));
      Label->Parent = &Join;
      Label->Name = Phi.Name;
      Label->set(Flag::Gates);
    }
    Labels[B->Id] = Label;
  }
  Phi.becomeCopyOf(Labels[Region.back()->Id]);
}

/// Most phis are for variables that nothing reads again.
static void removeDeadPhis(Body &Code) {
  std::vector<bool> Live(Code.instructionCount());
  llvm::SmallVector<const Instruction *> Pending;
  for (const Block *B : Code.Blocks)
    for (const Instruction *I : B->Instructions)
      for (Pending.assign(I->Op != Opcode::Phi, I); !Pending.empty();)
        for (const Instruction *Operand : Pending.pop_back_val()->Operands)
          if (Operand->Op == Opcode::Phi && !Live[Operand->Id]) {
            Live[Operand->Id] = true;
            Pending.push_back(Operand);
          }
  for (Block *B : Code.Blocks)
    llvm::erase_if(B->Instructions, [&](const Instruction *I) {
      return I->Op == Opcode::Phi && !Live[I->Id];
    });
}

void replacePhisBySelects(Graph &G) {
  removeDeadPhis(G.Code);
  std::vector<Instruction *> Labels(G.Code.Blocks.size());
  JoinRegions Known(G.Code, G.Flow);
  for (Block *Join : G.Code.Blocks) {
    if (G.Flow.isHeader(*Join) || Join->Instructions.front()->Op != Opcode::Phi)
      continue;
    const llvm::SmallVector<Block *> Region = Known.before(*Join);
    std::vector<Instruction *> Selects;
    for (Instruction *I : Join->Instructions)
      if (I->Op == Opcode::Phi)
        gate(*I, Region, Known, Labels, Selects);
    Join->Instructions.insert(Join->Instructions.begin(), Selects.begin(),
                              Selects.end());
    for (const Block *B : Region)
      Labels[B->Id] = nullptr;
  }

  // Folding may have removed all that changed a variable in its loop.
  for (const Block *Header : llvm::reverse(G.Code.Blocks))
    for (Instruction *I : Header->Instructions)
      if (I->Op == Opcode::Phi && I->operand(1)->strip() == I)
        I->becomeCopyOf(I->operand(0));
}

} // namespace synclint
