//===- MemoryChecker.h - Runs the checks of memory --------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_MEMORYCHECKER_H
#define SYNCLINT_CHECKS_ENGINE_MEMORYCHECKER_H

#include "Checks/Engine/FaultContext.h"
#include "Checks/Engine/KernelLaunches.h"
#include "Checks/Engine/Repairs.h"

namespace synclint {

class MemoryChecker {
public:
  MemoryChecker(ASTModule &Mod, SummaryCache &Summaries,
                KernelLaunches &Launches, Reporter &Out, Repairs &Fixes,
                Solver &Smt, const Checkers &Checks, bool IsLockstep)
      : Mod(Mod), Summaries(Summaries), Launches(Launches), Out(Out),
        Fixes(Fixes), Smt(Smt), Checks(Checks), IsLockstep(IsLockstep) {}

  /// Threads of the next kernel miss a barrier because of \p Found.
  void noteMiss(const Miss &Found);
  /// Only simulation can tell whether it is safe to repair a miss.
  bool hasMisses() const { return !Misses.empty(); }
  void forgetMisses() { Misses.clear(); }
  void check(Function &Kernel, KernelReport &Report);

private:
  void simulate(const Graph &G, uint64_t &Budget, KernelReport &Report);
  void listUndecided(const Graph &G, const AccessPairs &Pairs,
                     const FaultFinder &Finder, KernelReport &Report) const;
  void declineRepairs(const Graph &G, const FaultFinder &Finder);
  bool isBehindMiss(const Graph &G, const MemoryFault &Fault) const;
  void report(const Graph &G, std::vector<FaultWitness> Found);
  void noteHarmOfReturn(const FaultContext &Seen);

  ASTModule &Mod;
  SummaryCache &Summaries;
  KernelLaunches &Launches;
  Reporter &Out;
  Repairs &Fixes;
  Solver &Smt;
  const Checkers &Checks;
  const bool IsLockstep;
  struct MissedBranch {
    /// Of its condition, and of the warning.
    Location Cause, Warning;
    bool Returns;
  };
  /// The branches that make threads miss a barrier, by their spans.
  std::map<uint32_t, MissedBranch> Misses;
  /// The steps that are left to the instantiations of each template.
  std::map<Location, uint64_t> Budgets;
};

} // namespace synclint

#endif
