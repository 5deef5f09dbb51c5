//===- Witness.h - A concrete case of a finding -----------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_PROVER_WITNESS_H
#define SYNCLINT_ANALYSIS_PROVER_WITNESS_H

#include "Analysis/Prover/DivergenceQuery.h"
#include "Analysis/Solver/Solver.h"

namespace synclint {

struct Witness {
  /// The arguments and indices that matter, such as {"n", "1"}.
  std::vector<std::pair<std::string, std::string>> Values;
  std::array<unsigned, 3> First, Second;
  /// Of the loop around the sync point, from 1, if there is just one loop.
  unsigned Iteration = 0;
};

/// Finds a case of \p Goal, and replays it to make sure that the first thread
/// reaches \p Sync and, with \p NeedsSecond, that the second does not. Gives
/// nothing if the case rests on memory, or on anything else that is not known.
std::optional<Witness> findWitness(Solver &Smt, ThreadPair &Threads, Term Goal,
                                   const Block &Where, const Instruction &Sync,
                                   bool NeedsSecond);

/// Such as "n" or "params.n". Gives nothing unless it is an integer with a
/// name.
std::optional<std::string> nameOfArgument(const Function &Entry,
                                          const Instruction &Argument);

} // namespace synclint

#endif
