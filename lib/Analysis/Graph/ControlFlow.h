//===- ControlFlow.h - Dominance, loops, control dependence -----*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_CONTROLFLOW_H
#define SYNCLINT_ANALYSIS_GRAPH_CONTROLFLOW_H

#include "IR/IR.h"
#include "llvm/ADT/GraphTraits.h"
#include "llvm/Support/GenericDomTree.h"
#include "llvm/Support/GenericLoopInfo.h"

namespace synclint {

class Loop : public llvm::LoopBase<Block, Loop> {
  friend class llvm::LoopInfoBase<Block, Loop>;
  using LoopBase::LoopBase;
};

} // namespace synclint

template <> struct llvm::GraphTraits<synclint::Block *> {
  using NodeRef = synclint::Block *;
  using ChildIteratorType = synclint::Block **;
  static NodeRef getEntryNode(NodeRef B) { return B; }
  static ChildIteratorType child_begin(NodeRef B) {
    return B->Successors.begin();
  }
  static ChildIteratorType child_end(NodeRef B) { return B->Successors.end(); }
  static unsigned getNumber(NodeRef B) { return B->Id; }
};

template <> struct llvm::GraphTraits<const synclint::Block *> {
  using NodeRef = const synclint::Block *;
  using ChildIteratorType = synclint::Block *const *;
  static NodeRef getEntryNode(NodeRef B) { return B; }
  static ChildIteratorType child_begin(NodeRef B) {
    return B->Successors.begin();
  }
  static ChildIteratorType child_end(NodeRef B) { return B->Successors.end(); }
  static unsigned getNumber(NodeRef B) { return B->Id; }
};

template <> struct llvm::GraphTraits<llvm::Inverse<synclint::Block *>> {
  using NodeRef = synclint::Block *;
  using ChildIteratorType = synclint::Block **;
  static NodeRef getEntryNode(Inverse<NodeRef> B) { return B.Graph; }
  static ChildIteratorType child_begin(NodeRef B) {
    return B->Predecessors.begin();
  }
  static ChildIteratorType child_end(NodeRef B) {
    return B->Predecessors.end();
  }
};

template <>
struct llvm::GraphTraits<synclint::Body *> : GraphTraits<synclint::Block *> {
  using nodes_iterator = std::vector<synclint::Block *>::iterator;
  static NodeRef getEntryNode(synclint::Body *Code) { return &Code->front(); }
  static nodes_iterator nodes_begin(synclint::Body *Code) {
    return Code->Blocks.begin();
  }
  static nodes_iterator nodes_end(synclint::Body *Code) {
    return Code->Blocks.end();
  }
  static unsigned getMaxNumber(const synclint::Body *Code) {
    return Code->Blocks.size();
  }
  /// Whatever numbers the blocks anew has them analysed again.
  static unsigned getNumberEpoch(const synclint::Body *) { return 0; }
};

namespace synclint {

/// The structure of a body whose blocks are all reachable.
class ControlFlow {
public:
  /// Puts the blocks in reverse post-order, and finds dominators.
  void analyseDominance(Body &Code);
  /// Does the same, and finds loops.
  void analyse(Body &Code);
  /// Finds post-dominators and control dependence. May add edges that are never
  /// taken, so it comes after all that reads phis.
  void analyseControlDependence(Body &Code);

  Block *immediateDominator(const Block &B) const;
  Block *commonDominator(Block *A, Block *B) const {
    return Dominators.findNearestCommonDominator(A, B);
  }
  bool dominates(const Block &A, const Block &B) const {
    return Dominators.dominates(&A, &B);
  }
  bool postDominates(const Block &A, const Block &B) const {
    return PostDominators.dominates(&A, &B);
  }
  /// Where the paths from \p B meet again. Null if they need not.
  Block *join(const Block &B) const;

  const Loop *loopOf(const Block &B) const { return Loops.getLoopFor(&B); }
  const Loop *commonLoop(const Block &A, const Block &B) const;
  bool isHeader(const Block &B) const { return Loops.isLoopHeader(&B); }
  static bool isBackEdge(const Block &From, const Block &To) {
    return To.Id <= From.Id;
  }
  llvm::SmallVector<Loop *, 4> loops() const {
    return Loops.getLoopsInPreorder();
  }

  /// The blocks whose branches decide whether \p B runs, and how often, in
  /// reverse post-order.
  llvm::SmallVector<const Block *> controllingBranches(const Block &B) const;
  /// Those on which \p B depends directly.
  llvm::ArrayRef<const Block *> controlDependences(const Block &B) const {
    return Direct[B.Id];
  }
  /// The branches inside \p L that decide whether there is another iteration.
  llvm::ArrayRef<const Block *> controllingBranches(const Loop &L) const {
    return LoopExits.find(&L)->second;
  }

private:
  llvm::SmallVector<const Block *> closure(const Block &B,
                                           const Loop *Within) const;

  llvm::DomTreeBase<Block> Dominators;
  llvm::PostDomTreeBase<Block> PostDominators;
  llvm::LoopInfoBase<Block, Loop> Loops;
  std::vector<llvm::SmallVector<const Block *, 2>> Direct;
  llvm::DenseMap<const Loop *, llvm::SmallVector<const Block *>> LoopExits;
};

/// Visits the blocks, which are in reverse post-order, until \p Visit reports
/// no change in any. Settles each loop before it goes on, or else a row of
/// loops would take one pass over everything for each.
void iterateUntilStable(const Body &Code,
                        llvm::function_ref<bool(const Block &)> Visit);

/// The condition of the branch that ends \p B.
inline const Instruction &conditionOf(const Block &B) {
  return *B.terminator()->operand(0);
}

} // namespace synclint

#endif
