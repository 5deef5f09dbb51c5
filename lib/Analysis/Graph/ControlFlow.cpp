//===- ControlFlow.cpp - Dominance, loops, control dependence -------------===//

#include "Analysis/Graph/ControlFlow.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Support/GenericDomTreeConstruction.h"
#include "llvm/Support/GenericLoopInfoImpl.h"

using DominatorNode = const llvm::DomTreeNodeBase<synclint::Block>;
template <>
struct llvm::GraphTraits<DominatorNode *>
    : DomTreeGraphTraitsBase<DominatorNode, DominatorNode::const_iterator> {};

template synclint::Block *
llvm::LoopBase<synclint::Block, synclint::Loop>::getLoopLatch() const;

namespace synclint {

/// Visits the last successor first, which leaves the blocks in source order.
static void sortBlocks(Body &Code) {
  const auto ReverseSuccessors = [&] {
    for (Block *B : Code.Blocks)
      std::reverse(B->Successors.begin(), B->Successors.end());
  };
  ReverseSuccessors();
  const llvm::ReversePostOrderTraversal<Body *> Order(&Code);
  ReverseSuccessors();
  Code.Blocks.clear();
  for (Block *B : Order)
    Code.place(B);
}

void iterateUntilStable(const Body &Code,
                        llvm::function_ref<bool(const Block &)> Visit) {
  // By block: how many changes there had been when it was last entered.
  std::vector<size_t> ChangesAtEntry(Code.Blocks.size());
  size_t Changes = 0;
  do {
    for (size_t Next = 0; Next < Code.Blocks.size();) {
      const Block &B = *Code.Blocks[Next];
      ChangesAtEntry[Next++] = Changes;
      Changes += Visit(B);
      for (const Block *Header : B.Successors)
        if (ControlFlow::isBackEdge(B, *Header) &&
            ChangesAtEntry[Header->Id] != Changes)
          Next = Header->Id;
    }
  } while (ChangesAtEntry.front() != Changes);
}

void ControlFlow::analyseDominance(Body &Code) {
  sortBlocks(Code);
  Dominators.recalculate(Code);
  Dominators.updateDFSNumbers();
  Loops.releaseMemory();
}

void ControlFlow::analyse(Body &Code) {
  analyseDominance(Code);
  Loops.analyze(Dominators);
}

Block *ControlFlow::immediateDominator(const Block &B) const {
  const auto *Node = Dominators.getNode(&B);
  return Node && Node->getIDom() ? Node->getIDom()->getBlock() : nullptr;
}

Block *ControlFlow::join(const Block &B) const {
  return PostDominators.getNode(&B)->getIDom()->getBlock();
}

const Loop *ControlFlow::commonLoop(const Block &A, const Block &B) const {
  const Loop *L = loopOf(A);
  while (L && !L->contains(&B))
    L = L->getParentLoop();
  return L;
}

/// Moves the blocks of each loop up to its header, which keeps the order
/// topological. Returns whether that is a change.
static bool gatherLoops(Body &Code, const ControlFlow &Flow) {
  // By block: the headers around it from the outside in, and then itself.
  std::vector<llvm::SmallVector<unsigned, 4>> Paths(Code.Blocks.size());
  for (const Block *B : Code.Blocks) {
    Paths[B->Id] = {B->Id};
    for (const Loop *L = Flow.loopOf(*B); L; L = L->getParentLoop())
      Paths[B->Id].insert(Paths[B->Id].begin(), L->getHeader()->Id);
  }
  if (llvm::is_sorted(Paths))
    return false;
  std::vector<Block *> Order = std::exchange(Code.Blocks, {});
  llvm::sort(Order, [&](const Block *A, const Block *B) {
    return Paths[A->Id] < Paths[B->Id];
  });
  for (Block *B : Order)
    Code.place(B);
  return true;
}

void ControlFlow::analyseControlDependence(Body &Code) {
  // The exits that are added below must lead forward.
  if (gatherLoops(Code, *this)) {
    Dominators.recalculate(Code);
    Dominators.updateDFSNumbers();
    Loops.releaseMemory();
    Loops.analyze(Dominators);
  }
  PostDominators.recalculate(Code);

  // Post-dominance takes it that every loop ends, so it would miss that
  // `continue` skips a barrier that stands before the loop's only exit:
  //
  //   for (;;) { if (odd) continue; barrier; if (done) break; }
  //
  // An exit at the end of each iteration, never taken, shows the dependence.
  // It also gives an endless loop a way out.
  bool Changed = false;
  for (Loop *L : loops()) {
    Block *Latch = L->getLoopLatch();
    assert(Latch && "simplifyLoops leaves one back edge");
    if (L->isLoopExiting(L->getHeader()))
      continue;
    Block *After = L->hasNoExitBlocks() ? nullptr : L->getHeader();
    while (After && L->contains(After))
      After = PostDominators.getNode(After) ? join(*After) : nullptr;
    Instruction *End = Latch->terminator();
    if (!After) {
      After = Code.place(Code.createBlock());
      After->append(Code.createNear(*End, Opcode::Return, VoidType));
    }
    assert(!isBackEdge(*Latch, *After) && "a loop ends before its exits");
    Instruction *Always = Code.createNear(*End, Opcode::Const, BoolType);
    Always->setValue(1);
    Latch->insertBeforeTerminator(Always);
    End->Op = Opcode::Branch;
    End->Operands = {Always};
    Latch->link(After);
    Changed = true;
  }
  if (Changed)
    PostDominators.recalculate(Code);
  PostDominators.updateDFSNumbers();

  Direct.assign(Code.Blocks.size(), {});
  for (const Block *B : Code.Blocks)
    if (B->Successors.size() > 1)
      for (const Block *Successor : B->Successors)
        for (const Block *On = Successor; On && On != join(*B); On = join(*On))
          Direct[On->Id].push_back(B);
  for (const Loop *L : loops())
    LoopExits[L] = closure(*L->getLoopLatch(), L);
}

llvm::SmallVector<const Block *>
ControlFlow::closure(const Block &B, const Loop *Within) const {
  llvm::SmallPtrSet<const Block *, 16> Seen;
  llvm::SmallVector<const Block *> Found, Pending = {&B};
  while (!Pending.empty())
    for (const Block *Controller : Direct[Pending.pop_back_val()->Id])
      if ((!Within || Within->contains(Controller)) &&
          Seen.insert(Controller).second) {
        Pending.push_back(Controller);
        if (!conditionOf(*Controller).Constant)
          Found.push_back(Controller);
      }
  llvm::sort(Found,
             [](const Block *A, const Block *B) { return A->Id < B->Id; });
  return Found;
}

llvm::SmallVector<const Block *>
ControlFlow::controllingBranches(const Block &B) const {
  return closure(B, nullptr);
}

} // namespace synclint

// ControlFlow::loops() needs it where only its declaration is in sight.
template llvm::SmallVector<synclint::Loop *, 4>
llvm::LoopInfoBase<synclint::Block, synclint::Loop>::getLoopsInPreorder() const;
