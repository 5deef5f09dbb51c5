//===- FaultFinder.h - Looks for witnesses of faults in memory --*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_SIMULATOR_FAULTFINDER_H
#define SYNCLINT_ANALYSIS_SIMULATOR_FAULTFINDER_H

#include "Analysis/Simulator/Scenarios.h"
#include <map>

namespace synclint {

/// A fault, with the launch on which it was seen.
struct FaultWitness {
  MemoryFault Fault;
  Scenario Given;
  Launch Launched;
};

/// Runs one kernel on one launch after another, within a number of steps.
class FaultFinder {
public:
  FaultFinder(const Graph &G, const AccessPairs &Pairs, bool IsLockstep,
              uint64_t MaxSteps)
      : G(G), Pairs(Pairs), IsLockstep(IsLockstep), StepsLeft(MaxSteps),
        Light(G, Pairs, /*WithValues=*/false) {}

  /// The faults that \p L shows, whatever it leaves open of the block's shape.
  std::vector<FaultWitness> search(const Launch &L);

  /// Whether \p Access ran, and nothing about it stayed in doubt.
  bool isDecided(const Instruction &Access) const {
    return Reached.contains(&Access) && !Doubtful.contains(&Access);
  }
  /// Whether the barriers in memory were followed to the end, in some run.
  bool hasFollowedProtocol() const { return FollowedProtocol; }
  /// Whether threads were seen to miss a barrier, and no cell of \p Memory was
  /// then empty.
  bool isFilledDespiteMiss(const Object &Memory) const {
    return HasParted && !MaybeEmpty.contains(&Memory);
  }
  uint64_t stepsLeft() const { return StepsLeft; }
  void renew(uint64_t Steps) { StepsLeft = Steps; }

private:
  using Key = std::tuple<unsigned, unsigned, unsigned>;
  struct Attempt {
    Choice Chosen;
    Scenario Given;
    RunResult Seen;
  };

  std::optional<Attempt> attempt(ScenarioMaker &Maker, Choice Wanted);
  RunResult run(const Scenario &Given);
  std::optional<std::vector<Attempt>> explore(ScenarioMaker &Maker,
                                              const Extents3 &Shape);
  void steer(ScenarioMaker &Maker, std::vector<Attempt> &Made);
  void note(const RunResult &Seen);
  bool isAllReached() const;

  const Graph &G;
  const AccessPairs &Pairs;
  const bool IsLockstep;
  uint64_t StepsLeft;
  const Program Light;
  std::optional<Program> Full;
  llvm::DenseSet<const Instruction *> Reached, Doubtful;
  llvm::DenseSet<const Object *> MaybeEmpty;
  bool FollowedProtocol = false, HasParted = false;
};

} // namespace synclint

#endif
