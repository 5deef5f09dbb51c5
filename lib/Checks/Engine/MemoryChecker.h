//===- MemoryChecker.h - Runs the checks of memory --------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_MEMORYCHECKER_H
#define SYNCLINT_CHECKS_ENGINE_MEMORYCHECKER_H

#include "Checks/Engine/FaultContext.h"
#include "Checks/Engine/KernelLaunches.h"

namespace synclint {

class MemoryChecker {
public:
  MemoryChecker(ASTModule &Mod, SummaryCache &Summaries,
                KernelLaunches &Launches, Reporter &Out, const Checkers &Checks,
                bool IsLockstep)
      : Mod(Mod), Summaries(Summaries), Launches(Launches), Out(Out),
        Checks(Checks), IsLockstep(IsLockstep) {}

  /// Threads of the next kernel miss a barrier because of \p Found.
  void noteMiss(const Miss &Found);
  void check(Function &Kernel, KernelReport &Report);

private:
  void simulate(const Graph &G, uint64_t &Budget, KernelReport &Report);
  void listUndecided(const Graph &G, const AccessPairs &Pairs,
                     const FaultFinder &Finder, KernelReport &Report) const;
  bool isBehindMiss(const Graph &G, const MemoryFault &Fault) const;
  void report(const Graph &G, std::vector<FaultWitness> Found);
  void noteHarmOfReturn(const FaultContext &Seen);

  ASTModule &Mod;
  SummaryCache &Summaries;
  KernelLaunches &Launches;
  Reporter &Out;
  const Checkers &Checks;
  const bool IsLockstep;
  /// The spans of the branches that make threads miss a barrier and go on.
  llvm::DenseSet<uint32_t> MissBranches;
  /// Those by which they return.
  std::set<Location> Returns;
  /// The steps that are left to the instantiations of each template.
  std::map<Location, uint64_t> Budgets;
};

} // namespace synclint

#endif
