//===- Witness.h - A concrete case of a finding -----------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_PROVER_WITNESS_H
#define SYNCLINT_ANALYSIS_PROVER_WITNESS_H

#include "Analysis/Prover/DivergenceQuery.h"
#include "Analysis/Solver/Solver.h"

namespace synclint {

struct Witness {
  /// The arguments and indices that matter, such as {"n", "1"}.
  std::vector<std::pair<std::string, std::string>> Values;
  /// Whether the visible launch is known to allow these values.
  bool FitsLaunch = false;
  std::array<unsigned, 3> First, Second;
  /// Of the loop around the sync point, from 1, if there is just one loop.
  unsigned Iteration = 0;
  /// By warp, whether each lane arrives. In a large kernel, only the warps of
  /// the two threads.
  std::map<unsigned, std::vector<bool>> Arrivals;
  /// For a shuffle that reads outside its mask: the lane that the first thread
  /// reads, and where the value ends up.
  unsigned SourceLane = 0;
  const Instruction *Store = nullptr;
};

/// What the user calls an integer argument, such as "n" or "shape.rows".
std::optional<std::string> nameOfArgument(const Function &Entry,
                                          const Instruction &Argument);

/// Finds a case of \p Goal, and replays it to make sure that the first thread
/// reaches \p Sync and, with \p NeedsSecond, that the second does not. Gives
/// nothing if the case rests on memory, or on anything else that is not known.
std::optional<Witness> findWitness(Solver &Smt, ThreadPair &Threads, Term Goal,
                                   const Block &Where, const Instruction &Sync,
                                   bool NeedsSecond);

/// Finds a case of \p Goal, and replays the first thread's warp to make sure
/// that \p Shuffle reads a lane outside its mask and that the value is stored.
std::optional<Witness> findUndefinedReadWitness(Solver &Smt,
                                                ThreadPair &Threads, Term Goal,
                                                const Instruction &Shuffle);

} // namespace synclint

#endif
