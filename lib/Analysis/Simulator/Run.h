//===- Run.h - What goes into one run of a block, and what comes out -*- C++
//-*-===//

#ifndef SYNCLINT_ANALYSIS_SIMULATOR_RUN_H
#define SYNCLINT_ANALYSIS_SIMULATOR_RUN_H

#include "Analysis/Simulator/Value.h"
#include "IR/IR.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace synclint {

using Extents3 = std::array<unsigned, 3>;

/// One launch with a value for everything.
struct Scenario {
  Extents3 Shape = {1, 1, 1}, BlockIndex = {};
  std::array<Value, 3> Grid;
  /// For each Argument and Symbolic instruction.
  llvm::DenseMap<const Instruction *, Value> Inputs{};
  /// What a load gives that all threads make from one address.
  int64_t CommonData = 1;
  unsigned Seed = 0;
  /// All that is free has one value, so that no relation between sizes that the
  /// kernel counts on is broken by their order.
  bool IsLevel = true;

  unsigned threadCount() const { return Shape[0] * Shape[1] * Shape[2]; }
  /// \p Thread counts through all the blocks of the cluster.
  Extents3 indexOf(unsigned Thread) const {
    return {Thread % Shape[0], Thread / Shape[0] % Shape[1],
            Thread / Shape[0] / Shape[1] % Shape[2]};
  }
};

/// One thread's execution of an instruction.
struct Event {
  const Instruction *At = nullptr;
  unsigned Thread = 0;
  /// From 1, or 0 outside loops.
  unsigned Iteration = 0;
  bool Writes = false;
};

struct MemoryFault {
  enum Kind : uint8_t {
    // Earlier and Later are the accesses.
    Race,
    RaceInWarp,
    /// Earlier is the copy.
    UnawaitedCopy,
    /// Earlier is the read, and Later uses what it gave.
    UnwrittenRead,
    // Later is a wait.
    /// Earlier, if there is one, is the last arrival.
    MissingArrivals,
    /// Earlier expects the bytes.
    WrongBytes,
    /// The next phase can end before the wait. Earlier, if there is one, is the
    /// arrival by which another waiter lets that happen.
    Overrun,
  };

  Kind What = Race;
  Event Earlier, Later;
  /// Null for global memory.
  const Object *Memory = nullptr;
  int64_t Offset = 0;
  /// Of a barrier: the phase, and the arrivals or bytes that it has and needs.
  int64_t Phase = 0, Has = 0, Needs = 0;
  /// The last of the threads that wait, from Later.Thread on.
  unsigned LastThread = 0;

  bool isRace() const { return What <= RaceInWarp; }
  bool breaksProtocol() const { return What >= MissingArrivals; }
  /// The same for the same fault in another run.
  std::tuple<unsigned, unsigned, unsigned> key() const {
    const unsigned First = Earlier.At ? Earlier.At->Id : 0,
                   Second = Later.At->Id;
    if (What <= UnawaitedCopy)
      return {0, std::min(First, Second), std::max(First, Second)};
    return {What, What == UnwrittenRead ? First : Second, 0};
  }
};

struct RunResult {
  std::vector<MemoryFault> Faults;
  /// The accesses that ran, at addresses that were known.
  llvm::DenseSet<const Instruction *> Reached;
  /// Those that met another, but on data or across code that is not known.
  llvm::DenseSet<const Instruction *> Doubtful;
  /// The shared objects of which an unwritten cell may have been used.
  llvm::DenseSet<const Object *> MaybeEmpty;
  /// Some threads did not come to a barrier of the block.
  bool HasParted = false;
  /// An assertion that the scenario does not satisfy.
  const Instruction *FailedAssumption = nullptr;
  /// A shared array was overrun, or the threads did not all meet at a barrier.
  bool IsMisshapen = false;
  /// All threads came to their end.
  bool IsComplete = false;
  /// And every barrier in memory had a model.
  bool FollowedProtocol = false;
  /// A verdict rests on values that the program leaves out.
  bool NeedsValues = false;
  /// The marks of all the conditions of branches.
  uint8_t BranchMarks = 0;
  uint64_t Steps = 0;
};

} // namespace synclint

#endif
