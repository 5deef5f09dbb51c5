//===- Precondition.h - One fact that clears a finding ----------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_PROVER_PRECONDITION_H
#define SYNCLINT_ANALYSIS_PROVER_PRECONDITION_H

#include "Analysis/Prover/Witness.h"
#include <set>

namespace synclint {

/// Something that a user can assert at the top of a kernel.
struct Precondition {
  enum Kind : uint8_t { MultipleOf, AtLeast, AtMost };

  /// An argument as nameOfArgument gives it, or empty for blockDim.x.
  std::string Subject;
  Kind Relation;
  /// Nothing stands for blockDim.x.
  std::optional<int64_t> Bound;

  /// One that implies both, if they differ only in a constant bound.
  std::optional<Precondition> join(const Precondition &Other) const;
};

/// Threads that part at a branch, as a question about them.
struct Hazard {
  ThreadPair *Threads;
  const Block *Branch;
  Term Goal;
};

class PreconditionSearch {
public:
  /// \p Sync is about a sync point that must stay in use: a fact under which
  /// nobody gets there clears it for the wrong reason.
  PreconditionSearch(Solver &Smt, std::vector<Hazard> Hazards, Hazard Sync)
      : Smt(Smt), Hazards(std::move(Hazards)), Sync(Sync),
        G(Sync.Threads->First.Where.G) {}

  /// Whether it is proved to rule out all the hazards.
  bool clears(const Precondition &Fact);
  /// Tries a few simple facts, and gives the weakest of its kind.
  std::optional<Precondition> find();

private:
  Solver::Answer solve(const Hazard &Question, const Precondition &Fact);
  std::optional<Precondition> findFor(const std::string &Argument,
                                      const std::set<int64_t> &Sizes);

  Solver &Smt;
  std::vector<Hazard> Hazards;
  Hazard Sync;
  const Graph &G;
};

} // namespace synclint

#endif
