//===- DivergenceQuery.h - When two threads part at a branch ----*- C++ -*-===//
//
// If one thread runs a sync point and another does not, there is a last branch
// that they ran together. So it is enough to ask of each branch on which the
// sync point depends: can both come here in the same iteration, go different
// ways, and only the first go on to the sync point before the ways rejoin?
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_ANALYSIS_PROVER_DIVERGENCEQUERY_H
#define SYNCLINT_ANALYSIS_PROVER_DIVERGENCEQUERY_H

#include "Analysis/Graph/SyncPoint.h"
#include "Analysis/Prover/Encoder.h"

namespace synclint {

/// Two threads of a group, in the same iteration of the shared loops.
struct ThreadPair {
  ThreadPair(const Encoder::Setting &Where)
      : First(Where, Where.Launch->anyThread(Owner::FirstThread)),
        Second(Where, Where.Launch->anyThread(Owner::SecondThread)) {}

  /// What holds when both are at \p B: the launch, the assertions on the way,
  /// and that the iteration before went on.
  std::vector<Term> factsAt(const Block &B);
  /// Both run \p I and get different values.
  Term disagreeOn(const Instruction &I);

  Encoder First, Second;
};

/// They part at \p Branch, and the first then waits at \p Point for the second,
/// which does not come and is not excused.
Term missesAfter(ThreadPair &Threads, const Block &Branch,
                 const SyncPoint &Point);

} // namespace synclint

#endif
