//===- Machine.h - Runs the threads of one block ----------------*- C++ -*-===//
//
// Each thread runs until it has to wait, and then the next one does. That one
// schedule is enough, as vector clocks say which events were ordered by more
// than chance.
//
// Machine.cpp has values and control flow, Meetings.cpp the sync points and
// collectives, and Barriers.cpp the copies and the barriers in memory.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_ANALYSIS_SIMULATOR_MACHINE_H
#define SYNCLINT_ANALYSIS_SIMULATOR_MACHINE_H

#include "Analysis/Simulator/Shadow.h"

namespace synclint {

/// Runs \p Code for at most \p MaxSteps, in all threads together.
RunResult simulate(const Program &Code, const Scenario &Given, bool IsLockstep,
                   uint64_t MaxSteps);

class Machine {
public:
  Machine(const Program &Code, const Scenario &Given, bool IsLockstep,
          uint64_t MaxSteps);
  RunResult run() &&;

private:
  /// Threads that wait for each other, at a barrier or a collective.
  struct Meeting {
    const Step *At = nullptr;
    /// The members are the threads from First on, in a warp those in Mask.
    unsigned First = 0, Size = 0;
    uint64_t Mask = 0;
    /// If not zero, any this many threads will do.
    unsigned Count = 0;
    unsigned Arrivals = 0;
    llvm::SmallVector<unsigned, 32> Waiters;
    Clock Joined;
    SharedClock Outcome;
    bool IsOver = false;
  };
  using MeetingKey = std::tuple<Opcode, unsigned, unsigned, uint64_t>;

  struct CopyQueue {
    llvm::SmallVector<PendingCopy *, 0> Open;
    llvm::SmallVector<llvm::SmallVector<PendingCopy *, 0>, 0> Groups;
  };

  struct Thread : Accessor {
    enum Status : uint8_t {
      Ready,
      Yielded,
      Waiting,
      Testing,
      Finished,
      Stopped
    };

    Status State = Ready;
    unsigned Next = 0;
    /// Where its Guard ends.
    unsigned GuardEnd = Edge::End;
    Value *Registers = nullptr;
    /// The split barrier at which it has arrived and not yet waited.
    std::shared_ptr<Meeting> Arrived;
    /// By Completion.
    std::array<CopyQueue, 2> Copies;
    /// Machine::Progress when a test last failed for it.
    uint64_t FailedAt = 0;
    /// Its first arrival since it last passed a wait is put here.
    Event *Release = nullptr;

    unsigned id() const { return Now.Agent; }
  };

  /// A thread that has seen a phase end.
  struct Passer {
    Event Wait, Release;
    Stamp When;
  };
  struct Barrier {
    Shadow::Place Where;
    uint32_t Agent = 0;
    int64_t Phase = 0, Count = 0, Pending = 0, Expected = 0, Delivered = 0;
    Event LastArrival, LastExpect;
    Clock Joined;
    SharedClock Outcome;
    /// The last clock that joined Outcome, and what came of it.
    std::pair<SharedClock, SharedClock> LastAcquired;
    llvm::SmallVector<Passer *, 0> Passers;
    /// The sizes of its copies are on the host.
    bool IgnoresBytes = false;
    /// The phase that last expected bytes, if that comes before their copies.
    std::optional<int64_t> ExpectingPhase;
    bool HasCopies = false, IsOpaque = false;
  };

  // Machine.cpp
  const Value &operand(const Thread &T, const Step &S, unsigned Index) const {
    return at(T, S.Operands[Index]);
  }
  const Value &at(const Thread &T, Slot Where) const {
    return Where >= 0 ? T.Registers[Where] : Shared[~Where];
  }
  unsigned iteration(const Thread &T, const Step &S) const {
    return S.NamedLoop < 0
               ? 0
               : T.Registers[Code.Loops[S.NamedLoop].Counter].Bits + 1;
  }
  Event event(const Thread &T, const Step &S) const {
    return {S.I, T.id(), iteration(T, S)};
  }
  void resume(Thread &T);
  Value compute(Thread &T, const Step &S);
  Value offset(const Thread &T, const Step &S) const;
  Value read(const Thread &T, Register R) const;
  Value unknown(const Thread &T, const Step &S) const;
  void branch(Thread &T, const Step &S);
  void follow(Thread &T, const Edge &Way);
  void finish(Thread &T);
  void release(Thread &T, Clock &Into) {
    Into.join(T.Past);
    Into.add(T.Now);
    ++T.Now.Epoch;
  }
  SharedClock freeze(Clock &Joined) {
    return std::exchange(Joined, {}).freeze(++Progress);
  }
  uint32_t newStretch() { return mix(++Stretches, 0) | 1; }

  // Meetings.cpp
  void synchronize(Thread &T, const Step &S);
  void exchange(Thread &T, const Step &S);
  std::shared_ptr<Meeting> meetingFor(const Thread &T, const Step &S,
                                      int64_t Group, uint64_t Mask, int64_t Id);
  void arrive(Thread &T, Meeting &M, bool Waits);
  bool isFull(const Meeting &M) const;
  void close(Meeting &M);
  void deliver(Meeting &M);
  Value shuffle(const Thread &T, const Meeting &M) const;
  Value reduce(const Meeting &M) const;
  bool closeStalledMeeting();

  // Barriers.cpp
  void runAsync(Thread &T, const Step &S);
  void startCopy(Thread &T, const Step &S);
  void awaitCopies(Thread &T, const Step &S);
  Barrier *barrierAt(const Thread &T, const Value &Address,
                     bool Creates = false);
  void advance(Barrier &B);
  void checkOverrun(const Barrier &B);
  bool test(Thread &T, const Step &S);
  bool failStalledTests();
  void reportDeadlock();

  const Program &Code;
  const Scenario &Given;
  const unsigned WarpSize, BlockSize;
  const uint64_t MaxSteps;
  Extents3 ClusterShape = {1, 1, 1};
  RunResult Result;
  Shadow Memory;
  /// By loop: how many rounds it may run, if it has a sync point.
  std::vector<int64_t> RoundsWithSync;
  std::vector<Value> Shared, Registers;
  std::vector<Thread> Threads;
  /// By block: the threads that have not finished, and what the others did.
  std::vector<unsigned> Alive;
  std::vector<Clock> Departed;
  std::map<MeetingKey, std::shared_ptr<Meeting>> Meetings;
  std::map<std::tuple<unsigned, int64_t>, Barrier> Barriers;
  std::deque<PendingCopy> Copies;
  std::deque<Passer> Passers;
  std::optional<MemoryFault> ProtocolFault;
  /// Grows whenever threads are ordered.
  uint64_t Progress = 1;
  unsigned Stretches = 0, BarrierCount = 0;
  /// Something without a model takes part in the barriers' protocol.
  bool IsProtocolOpaque = false;
  bool IsHalted = false;
};

} // namespace synclint

#endif
