//===- EarlyReturn.cpp - Barriers that are missed by returning ------------===//

#include "Checks/Engine/EarlyReturn.h"
#include <set>

namespace synclint {

/// Whether \p B ends the thread by a statement that some threads pass by.
static bool returnsEarly(const Graph &G, const Block &B, const Block &Branch) {
  const Instruction &End = *B.terminator();
  const bool Returns =
      End.Op == Opcode::Exit ||
      (End.is(Flag::Returns) && !End.Context->Caller && G.Entry.IsKernel);
  return Returns && !G.Flow.postDominates(B, Branch);
}

// Follows all the ways from the branch at once, earliest block first, dropping
// each that returns. If they become one before any reaches the barrier, the
// returns are all that parts the threads.
const Block *findEarlyReturn(const Graph &G, const Block &Branch,
                             const Block &Barrier) {
  const auto Earlier = [](const Block *A, const Block *B) {
    return A->Id < B->Id;
  };
  // Blocks from which every way returns without reaching the barrier.
  llvm::DenseMap<const Block *, const Block *> Doomed;
  llvm::SmallSetVector<const Block *, 16> Ahead(Branch.Successors.begin(),
                                                Branch.Successors.end());
  for (size_t Next = 0; Next < Ahead.size(); ++Next)
    if (const Block *B = Ahead[Next];
        B != &Barrier && !returnsEarly(G, *B, Branch))
      for (const Block *Successor : B->Successors)
        if (!ControlFlow::isBackEdge(*B, *Successor))
          Ahead.insert(Successor);
  auto Sorted = llvm::to_vector(Ahead);
  llvm::sort(Sorted, Earlier);
  for (const Block *B : llvm::reverse(Sorted)) {
    const Block *Return =
        B != &Barrier && returnsEarly(G, *B, Branch) ? B : nullptr;
    const auto Ends = [&](const Block *Next) {
      // A loop on the way to a return ends in it too.
      if (ControlFlow::isBackEdge(*B, *Next))
        return !G.Flow.loopOf(*Next)->contains(&Branch);
      return Doomed.contains(Next);
    };
    if (Return || (B != &Barrier && !B->Successors.empty() &&
                   llvm::all_of(B->Successors, Ends))) {
      for (const Block *Next : B->Successors)
        Return = Return ? Return : Doomed.lookup(Next);
      Doomed[B] = Return;
    }
  }

  const Block *Found = nullptr;
  std::set<const Block *, decltype(Earlier)> Ways;
  for (const Block *B = &Branch;; B = Ways.extract(Ways.begin()).value()) {
    if (B != &Branch && (B == &Barrier || B->Successors.empty()))
      return nullptr;
    for (const Block *Next : B->Successors) {
      if (ControlFlow::isBackEdge(*B, *Next)) {
        if (G.Flow.loopOf(*Next)->contains(&Barrier))
          return nullptr;
      } else if (!Doomed.contains(Next)) {
        Ways.insert(Next);
      } else if (!Found) {
        Found = Doomed[Next];
      }
    }
    if (Ways.size() <= 1)
      return Found;
  }
}

} // namespace synclint
