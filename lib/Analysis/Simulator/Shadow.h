//===- Shadow.h - Memory, and who touched each word -------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_SIMULATOR_SHADOW_H
#define SYNCLINT_ANALYSIS_SIMULATOR_SHADOW_H

#include "Analysis/Simulator/Clock.h"
#include "Analysis/Simulator/Program.h"
#include "Analysis/Simulator/Run.h"
#include <deque>
#include <map>

namespace synclint {

/// What memory needs to know of the thread that makes an access.
struct Accessor {
  Stamp Now;
  SharedClock Past;
  /// The block's rank in the cluster.
  uint8_t Rank = 0;
  /// The marks of the conditions under which it runs.
  uint8_t Guard = 0;
  /// How many shuffles and votes it has made.
  uint16_t Exchanges = 0;
  /// Changes where something without a model may have ordered the thread. Only
  /// accesses with equal numbers can be shown to race.
  uint32_t Stretch = 0;

  bool follows(Stamp S) const {
    return S.Agent == Now.Agent || (Past && Past->covers(S));
  }
};

/// An asynchronous copy. It is over for those who follow one of its stamps.
struct PendingCopy {
  llvm::SmallVector<Stamp, 2> Done;
  /// The copying thread has waited for it.
  bool IsAwaited = false;
};

class Shadow {
public:
  /// \p LockstepLanes is the size of a warp whose lanes run in step, or 1.
  Shadow(const Program &Code, const Scenario &Given, unsigned LockstepLanes,
         RunResult &Result);

  Value load(const Step &S, const Accessor &Who, unsigned Iteration,
             const Value &Address);
  void store(const Step &S, const Accessor &Who, unsigned Iteration,
             const Value &Address, const Value &Stored);
  /// One end of a copy. With \p IsLate, accesses that the simulator has already
  /// run would in truth have waited for it.
  void copy(const Step &S, const Accessor &Who, unsigned Iteration,
            const Value &Address, const Value &Bytes, bool Writes,
            const PendingCopy &Copy, bool IsLate);

  struct Place {
    /// Null for global memory, in which the offset is the address.
    const Object *Memory = nullptr;
    int64_t Offset = 0;
    unsigned Rank = 0;
  };
  /// Gives nothing unless \p Address is known to lie in shared memory.
  std::optional<Place> findShared(const Value &Address, unsigned OwnRank) const;

  void noteBranchOnData(const Instruction &Branch) {
    DataBranches.insert(&Branch);
  }
  /// Stores were left out, so any cell may have been written.
  void noteGap() { HasGap = true; }
  /// Adds the faults to the result.
  void finish();

private:
  struct Record {
    const Step *By;
    const PendingCopy *Copy;
    Stamp When;
    uint32_t Serial, Stretch;
    /// How far the address's twin is from it.
    int32_t Skew;
    uint32_t Bits;
    uint16_t Iteration, Exchanges;
    uint8_t Bytes, AddressMarks, Guard, ValueMarks;
    bool Writes;
    /// A read whose thread was sure to get this value.
    bool IsSettled;
  };
  struct Cell {
    uint32_t Bits = 0, Twin = 0;
    uint8_t Written = 0, Marks = 0, Rank = 0;
    uint16_t Unwritten = 0;
    llvm::SmallVector<Record, 2> History;
  };
  /// What one instruction has touched.
  struct Footprint {
    int64_t Low = INT64_MAX, High = INT64_MIN;
    unsigned Threads = 0, LastThread = ~0U;
  };
  struct Candidate {
    MemoryFault Fault;
    /// The access whose index comes from data, and the other.
    const Instruction *Picker = nullptr, *Rival = nullptr;
    bool BothPick = false;
  };

  std::optional<Place> locate(const Step &S, const Accessor &Who,
                              const Value &Address, int64_t Size, bool Writes);
  Cell &cellAt(const Place &P, int64_t Offset);
  Record describe(const Step &S, const Accessor &Who, unsigned Iteration,
                  const Value &Address, bool Writes) const;
  void touch(Cell &C, Record New, const Accessor &Who, Place P);
  bool isOrdered(const Record &Old, const Record &New,
                 const Accessor &Who) const;
  void conflict(const Record &Old, const Record &New, const Place &P);
  Value arbitrary(const Step &S, const Value &Address) const;
  void noteUse(const Value &V, const Step &S, const Accessor &Who,
               unsigned Iteration);
  bool holdsForAnyData(const Candidate &Found) const;
  bool isSurelyUnwritten(const MemoryFault &Found) const;

  const Program &Code;
  const Scenario &Given;
  const unsigned LockstepLanes;
  RunResult &Result;
  llvm::DenseMap<int64_t, const Object *> SharedObjects;
  std::deque<Cell> Cells;
  llvm::DenseMap<uint64_t, Cell *> CellsByWord;
  /// By step.
  std::vector<Footprint> Footprints;
  std::map<std::pair<unsigned, unsigned>, Candidate> Races;
  /// Value::Unwritten counts from 1 into this.
  std::vector<MemoryFault> UnwrittenReads;
  llvm::DenseSet<const Instruction *> DataBranches;
  /// The objects that were written at places which are not known exactly.
  llvm::DenseSet<const Object *> Blurred;
  uint32_t Touches = 0;
  bool HasGap = false;
};

} // namespace synclint

#endif
