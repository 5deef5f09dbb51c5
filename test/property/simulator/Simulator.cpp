//===- Simulator.cpp - Runs a block's threads on the CPU ------------------===//
//
// Each thread is a fiber that runs until it waits or ends. Where it waits is a
// position: the calls and loop iterations that it is in, then its line. The
// grammar keeps lines in the order of execution, so positions only grow. The
// threads at the least position are thus all that will ever get there, and
// whoever else should be there has missed it.
//
// Each line of standard input asks for one run, and gets one line in answer;
// simulator.py has the other end.
//
//===----------------------------------------------------------------------===//

#include "Simulator.h"
#include "Fiber.h"
#include <algorithm>
#include <array>
#include <climits>
#include <csetjmp>
#include <iostream>
#include <span>
#include <vector>

using namespace sim;

// The linker brackets the section that holds the __shared__ variables.
extern char SharedBegin[] asm("__start_block_shared");
extern char SharedEnd[] asm("__stop_block_shared");

namespace {

constexpr unsigned WarpSize = 32, MaxThreads = 1024;

struct Step {
  int Line = 0, Iteration = 0;
  auto operator<=>(const Step &) const = default;
};
using Position = std::vector<Step>;

struct Request {
  unsigned Kernel = 0, Seed = 0;
  int LaunchLine = 0;
  Launch Inputs;
  /// Taken modulo the grid's extent.
  long long BlockX = 0, BlockY = 0;
  bool CompareBlocks = false;
  /// How many loop iterations the threads may take in all.
  long Budget = 0;
  /// An example to look out for, if it has a line. Iteration 0 is any. If the
  /// two threads are the same, it is said to be outside the mask.
  Step Watched;
  Dim Arrives, Misses;
};

struct Answer {
  const char *Status = "unlaunched";
  Launch Actual;
  Dim Block;
  /// The first fault only: what follows it is undefined.
  const char *Fault = nullptr;
  Position FaultAt;
};

struct Thread {
  Fiber Context;
  Dim Index;
  Position At;
  enum : unsigned char { New, Ready, Waiting, Done } State = New;
  Operation Op = Operation::Barrier;
  unsigned Mask = 0, Value = 0, Source = 0, Result = 0;

  bool waitsAt(const Position &Where) const {
    return State == Waiting && At == Where;
  }
};

Request Asked;
Answer Given;
std::array<int, MaxThreads> Input;
std::array<int, MaxThreads + 8> Output;
std::array<Thread, MaxThreads> Pool;
std::span<Thread> Threads;
Thread *Current;
void (*ThreadBody)(const Launch &);
std::jmp_buf EndOfRun;
std::vector<Position> GridBarriers;

} // namespace

[[noreturn]] static void endRun(const char *Status) {
  Given.Status = Status;
  _longjmp(EndOfRun, 1);
}

static void fault(const char *Kind, const Position &At) {
  if (Given.Fault)
    return;
  Given.Fault = Kind;
  Given.FaultAt = At;
}

static void runThread() {
  ThreadBody(Given.Actual);
  Current->State = Thread::Done;
}

static void resume(Thread &T) {
  if (T.State != Thread::New && T.State != Thread::Ready)
    return;
  Current = &T;
  enterThread(T.Index, Given.Block, Given.Actual);
  if (T.State == Thread::New)
    T.Context.start(runThread);
  else
    T.Context.resume();
}

/// The order in which things run varies with the seed, to bring races out.
static size_t inTurn(size_t Turn, size_t Count) {
  size_t Rotated = (Turn + (Asked.Seed & 2 ? Asked.Seed / 4 : 0)) % Count;
  return Asked.Seed & 1 ? Count - 1 - Rotated : Rotated;
}

static const Thread *earliest(std::span<Thread> Group) {
  const Thread *First = nullptr;
  for (const Thread &T : Group)
    if (T.State == Thread::Waiting && (!First || T.At < First->At))
      First = &T;
  return First;
}

static const Thread *find(std::span<Thread> Group, Dim Index) {
  for (const Thread &T : Group)
    if (T.Index.X == Index.X && T.Index.Y == Index.Y && T.Index.Z == Index.Z)
      return &T;
  return nullptr;
}

static void watch(std::span<Thread> Group, const Position &At) {
  auto [Line, Iteration] = Asked.Watched;
  if (std::ranges::find(At, Line, &Step::Line) == At.end() ||
      (Iteration &&
       std::ranges::find(At, Iteration, &Step::Iteration) == At.end()))
    return;
  const Thread *A = find(Group, Asked.Arrives), *B = find(Group, Asked.Misses);
  if (!A || !B || !A->waitsAt(At))
    return;
  bool Named =
      A->Op < Operation::ActiveMask || (A->Mask >> (B - Group.data()) & 1);
  if (A == B ? !Named : Named && !B->waitsAt(At))
    endRun("confirmed");
}

static void release(std::span<Thread> Group, const Position &At) {
  watch(Group, At);
  for (Thread &T : Group)
    if (T.waitsAt(At))
      T.State = Thread::Ready;
}

static void resolveBarrier(const Position &At, Operation Op) {
  unsigned Arrived = 0, Count = 0;
  for (const Thread &T : Threads) {
    if (T.waitsAt(At)) {
      ++Arrived;
      Count += T.Value != 0;
    }
  }
  if (Arrived != Threads.size())
    fault("barrier", At);
  if (Op == Operation::GridBarrier)
    GridBarriers.push_back(At);
  for (Thread &T : Threads)
    if (T.waitsAt(At))
      T.Result = Op == Operation::BarrierAnd ? Count == Arrived : Count;
  release(Threads, At);
}

/// A "disputed" fault is one that synclint may report and need not.
static void judgeLane(std::span<Thread> Warp, const Thread &T,
                      unsigned Arrived) {
  if (!(T.Mask >> (&T - Warp.data()) & 1))
    fault("outside-mask", T.At);
  for (unsigned Lane = 0; Lane < Warp.size(); ++Lane) {
    const Thread &Other = Warp[Lane];
    if (!(T.Mask >> Lane & 1) || Other.State == Thread::Done)
      continue;
    if (Arrived >> Lane & 1) {
      if (Other.Mask != T.Mask)
        fault("disputed", T.At);
      continue;
    }
    // The same collective in the other arm of a branch pairs up with this one,
    // and a lane that only reads the active mask may yet leave.
    bool MayPair = Other.Op == T.Op && Other.Mask == T.Mask &&
                   Other.At.back() != T.At.back();
    bool MayLeave = Other.Op == Operation::ActiveMask;
    fault(MayPair || MayLeave ? "disputed" : "missed", T.At);
  }
}

static unsigned laneResult(std::span<Thread> Warp, const Thread &T,
                           unsigned Arrived) {
  unsigned Members = Arrived & T.Mask;
  if (T.Op == Operation::Shuffle) {
    if (Members >> T.Source & 1)
      return Warp[T.Source].Value;
    bool Left = T.Source < Warp.size() && (T.Mask >> T.Source & 1);
    fault(Left ? "reads-absent" : "disputed", T.At);
    return 0;
  }
  unsigned Result = 0;
  for (unsigned Lane = 0; Lane < Warp.size(); ++Lane) {
    if (!(Members >> Lane & 1))
      continue;
    unsigned Value = Warp[Lane].Value;
    if (T.Op == Operation::ReduceAdd)
      Result += Value;
    else if (T.Op == Operation::MatchAny ? Value == T.Value : Value != 0)
      Result |= 1U << Lane;
  }
  return T.Op == Operation::All ? Result == Members : Result;
}

static void resolveCollective(std::span<Thread> Warp, const Position &At,
                              Operation Op) {
  unsigned Arrived = 0;
  for (unsigned Lane = 0; Lane < Warp.size(); ++Lane)
    Arrived |= static_cast<unsigned>(Warp[Lane].waitsAt(At)) << Lane;
  auto Arrivals = [&](auto Visit) {
    for (unsigned Lane = 0; Lane < Warp.size(); ++Lane)
      if (Arrived >> Lane & 1)
        Visit(Warp[Lane]);
  };
  if (Op == Operation::ActiveMask) {
    Arrivals([&](Thread &T) { T.Result = Arrived; });
  } else {
    Arrivals([&](Thread &T) { judgeLane(Warp, T, Arrived); });
    Arrivals([&](Thread &T) { T.Result = laneResult(Warp, T, Arrived); });
  }
  release(Warp, At);
}

/// Runs a warp as far as it gets without the others.
static void runWarp(std::span<Thread> Warp) {
  while (true) {
    for (size_t Turn = 0; Turn < Warp.size(); ++Turn)
      resume(Warp[inTurn(Turn, Warp.size())]);
    const Thread *First = earliest(Warp);
    if (!First || First->Op < Operation::ActiveMask)
      return;
    resolveCollective(Warp, First->At, First->Op);
  }
}

static void runBlock() {
  std::fill(SharedBegin, SharedEnd, 0);
  Output.fill(0);
  GridBarriers.clear();
  auto [X, Y, Z] = Given.Actual.Block;
  Threads = std::span(Pool).first(size_t{X} * Y * Z);
  for (unsigned Id = 0; Id < Threads.size(); ++Id) {
    Threads[Id].Index = {Id % X, Id / X % Y, Id / X / Y};
    Threads[Id].State = Thread::New;
    Threads[Id].At.clear();
  }
  size_t Warps = (Threads.size() + WarpSize - 1) / WarpSize;
  while (true) {
    for (size_t Turn = 0; Turn < Warps; ++Turn) {
      auto Rest = Threads.subspan(inTurn(Turn, Warps) * WarpSize);
      runWarp(Rest.first(std::min<size_t>(WarpSize, Rest.size())));
    }
    const Thread *First = earliest(Threads);
    if (!First)
      return;
    resolveBarrier(First->At, First->Op);
  }
}

/// Runs the first block too, which must pass the same grid barriers.
static void compareWithFirstBlock() {
  static std::vector<Position> Passed;
  Passed = GridBarriers;
  Given.Block = {0, 0, 0};
  runBlock();
  auto [Ours, Theirs] = std::ranges::mismatch(Passed, GridBarriers);
  if (Ours != Passed.end())
    fault("barrier", *Ours);
  else if (Theirs != GridBarriers.end())
    fault("barrier", *Theirs);
}

static bool isLegal(const Launch &L) {
  auto Fits = [](unsigned long long Blocks, unsigned Width) {
    return Blocks && Width && Width <= MaxThreads && Blocks * Width <= INT_MAX;
  };
  return Fits(L.Grid.X, L.Block.X) && Fits(L.Grid.Y, L.Block.Y) &&
         Fits(L.Grid.Z, L.Block.Z) && L.Grid.Y <= USHRT_MAX &&
         L.Block.Z <= 64 && L.Block.X * L.Block.Y * L.Block.Z <= MaxThreads;
}

void sim::launch(int Line, const Launch &Shape,
                 void (*Thread)(const Launch &)) {
  if (Line != Asked.LaunchLine || !isLegal(Shape))
    return;
  auto Wrap = [](long long Index, long long Extent) {
    return static_cast<unsigned>((Index % Extent + Extent) % Extent);
  };
  Given.Actual = Shape;
  Given.Block = {Wrap(Asked.BlockX, Shape.Grid.X),
                 Wrap(Asked.BlockY, Shape.Grid.Y), 0};
  ThreadBody = Thread;
  runBlock();
  if (Asked.CompareBlocks)
    compareWithFirstBlock();
  endRun("finished");
}

unsigned sim::arrive(int Line, Operation Op, unsigned Mask, unsigned Value,
                     unsigned Source) {
  Current->At.push_back({Line, 0});
  Current->State = Thread::Waiting;
  Current->Op = Op;
  Current->Mask = Mask;
  Current->Value = Value;
  Current->Source = Source;
  Fiber::yield();
  Current->At.pop_back();
  return Current->Result;
}

const int *sim::input() { return Input.data(); }
int *sim::output() { return Output.data(); }
void sim::discardRun() { endRun("discarded"); }

Frame::Frame(int Line) { Current->At.push_back({Line, 0}); }
Frame::~Frame() { Current->At.pop_back(); }

bool sim::iterate() {
  if (--Asked.Budget < 0)
    endRun("endless");
  ++Current->At.back().Iteration;
  return true;
}

bool sim::inLoop() {
  return std::ranges::any_of(Current->At, &Step::Iteration);
}

static std::istream &operator>>(std::istream &In, Dim &D) {
  return In >> D.X >> D.Y >> D.Z;
}

static std::ostream &operator<<(std::ostream &Out, Dim D) {
  return Out << ' ' << D.X << ' ' << D.Y << ' ' << D.Z;
}

static std::istream &operator>>(std::istream &In, Request &R) {
  return In >> R.Kernel >> R.Seed >> R.LaunchLine >> R.Inputs.N >> R.Inputs.M >>
         R.Inputs.S >> R.Inputs.Grid >> R.Inputs.Block >> R.BlockX >>
         R.BlockY >> R.CompareBlocks >> R.Budget >> R.Watched.Line >>
         R.Watched.Iteration >> R.Arrives >> R.Misses;
}

static std::ostream &operator<<(std::ostream &Out, const Answer &A) {
  Out << A.Status << ' ' << (A.Fault ? A.Fault : "none") << ' ' << A.Actual.N
      << ' ' << A.Actual.M << ' ' << A.Actual.S << A.Actual.Grid
      << A.Actual.Block << A.Block;
  for (Step S : A.FaultAt)
    Out << ' ' << S.Line;
  return Out << '\n';
}

static void serve() {
  unsigned Random = Asked.Seed;
  for (int &Cell : Input) {
    Random = Random * 1664525 + 1013904223;
    Cell = static_cast<int>(Random >> 29);
  }
  Given = {};
  if (!_setjmp(EndOfRun))
    Hosts[Asked.Kernel](Asked.Inputs);
  std::cout << Given;
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  while (std::cin >> Asked)
    serve();
  return std::cin.eof() ? 0 : 1;
}
