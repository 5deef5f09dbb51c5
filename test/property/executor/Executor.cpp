//===- Executor.cpp - Finds the true races of a block ---------------------===//
//
// Kernels are compiled with ThreadSanitizer's instrumentation and linked with
// this file in place of its runtime, so it is the compiler that says which
// bytes a statement touches. Every access to a shared byte is logged, and after
// the run every pair is compared. No branch or address of a kernel may depend
// on shared memory: then one order of the threads shows all accesses.
//
// Each line of standard input asks for one run, and gets one line in answer;
// executor.py has the other end.
//
//===----------------------------------------------------------------------===//

#include "Executor.h"
#include "../simulator/Fiber.h"
#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <iostream>
#include <optional>
#include <random>
#include <span>
#include <utility>

using namespace executor;

// The linker brackets the section that holds the __shared__ variables.
extern char SharedBegin[] asm("__start_block_shared");
extern char SharedEnd[] asm("__stop_block_shared");

namespace {

constexpr unsigned WarpSize = 32, MaxThreads = 1024, MaxSteps = 200'000;

/// For each lane of a warp, the number of its __syncwarp() calls that are known
/// to be over.
using Clock = std::array<unsigned, WarpSize>;

enum Kind : unsigned char { Load = 1, Store = 2, Atomic = 4 };

/// An access to one byte.
struct Access {
  unsigned Thread;
  int Line;
  /// How many block barriers came before, and an index into Clocks.
  unsigned Phase, Time;
  Kind What;
  char Stored;
};

/// One side of a race that the checker claims.
struct Claim {
  unsigned Thread = 0;
  int Line = 0;
  /// The kinds of access that fit its verb.
  unsigned Kinds = 0;

  bool fits(const Access &A) const { return A.Line == Line && A.What & Kinds; }
};

struct Request {
  unsigned Kernel = 0, Seed = 0;
  Dim Shape;
  int N = 0;
  /// Their lines are 0 if nothing is claimed.
  Claim First, Second;
};

struct Answer {
  std::optional<std::pair<Access, Access>> Race;
  bool LinesRace = false, ThreadsRace = false;
};

struct Thread {
  Fiber Context;
  enum : unsigned char { New, Ready, InWarp, InBlock, Done } State = New;
  unsigned Mask = 0, Time = 0;
  int Line = 0;
  std::vector<int> CallLines;
};

// Room for a stray index, which should not hit the executor's own variables.
[[gnu::section("block_shared"), gnu::used]] std::array<char, 16384> Slack;

Request Asked;
std::array<unsigned, 4 * MaxThreads> Input, Output;
std::array<Thread, MaxThreads> Pool;
std::span<Thread> Threads;
unsigned Current, Phase, Steps;
std::vector<Clock> Clocks;
/// For each shared byte, its accesses in the order in which they ran.
std::vector<std::vector<Access>> Logs;
std::vector<size_t> Touched;
/// The bytes of the last store, which is announced before it is made.
size_t PendingBegin, PendingEnd;
std::jmp_buf EndOfRun;

} // namespace

static void readBackStore() {
  for (; PendingBegin < PendingEnd; ++PendingBegin)
    Logs[PendingBegin].back().Stored = SharedBegin[PendingBegin];
}

static void record(const void *Address, size_t Size, Kind What) {
  readBackStore();
  size_t Begin = reinterpret_cast<uintptr_t>(Address) -
                 reinterpret_cast<uintptr_t>(SharedBegin);
  if (Begin > Logs.size() - Size)
    return;
  const Thread &T = Threads[Current];
  for (size_t Byte = Begin; Byte < Begin + Size; ++Byte) {
    if (Logs[Byte].empty())
      Touched.push_back(Byte);
    Logs[Byte].push_back({Current, T.Line, Phase, T.Time, What, 0});
  }
  if (What == Store) {
    PendingBegin = Begin;
    PendingEnd = Begin + Size;
  }
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
extern "C" {
#define ACCESSES(SIZE)                                                         \
  void __tsan_read##SIZE(void *At) { record(At, SIZE, Load); }                 \
  void __tsan_write##SIZE(void *At) { record(At, SIZE, Store); }
ACCESSES(1)
ACCESSES(2)
ACCESSES(4)
ACCESSES(8)

void *__tsan_memcpy(void *To, const void *From, size_t Size) {
  record(From, Size, Load);
  record(To, Size, Store);
  return std::memmove(To, From, Size);
}

void __tsan_func_entry(void *) {
  Threads[Current].CallLines.push_back(Threads[Current].Line);
}

void __tsan_func_exit() {
  Threads[Current].Line = Threads[Current].CallLines.back();
  Threads[Current].CallLines.pop_back();
}

void __tsan_init() {}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)

void executor::discardRun() { _longjmp(EndOfRun, 1); }

void executor::at(int Line) {
  Threads[Current].Line = Line;
  if (++Steps > MaxSteps)
    discardRun();
}

void executor::syncThreads() {
  Threads[Current].State = Thread::InBlock;
  Fiber::yield();
}

void executor::syncWarp(unsigned Mask) {
  if (!(Mask >> Current % WarpSize & 1))
    discardRun();
  Threads[Current].State = Thread::InWarp;
  Threads[Current].Mask = Mask;
  Fiber::yield();
}

void executor::update(void *Word, unsigned Operand) {
  record(Word, sizeof Operand, Atomic);
  // A small step, so that a float stays a number.
  *static_cast<unsigned *>(Word) += 1 + Operand % 251;
}

static void runThread() {
  reinterpret_cast<Kernel>(Kernels[Asked.Kernel])(Input.data(), Output.data(),
                                                  Asked.N);
  Threads[Current].State = Thread::Done;
}

static void resume(unsigned Index) {
  Thread &T = Threads[Index];
  Current = Index;
  auto [X, Y, Z] = Asked.Shape;
  ThreadIndex = {Index % X, Index / X % Y, Index / X / Y};
  if (T.State == Thread::New)
    T.Context.start(runThread);
  else if (T.State == Thread::Ready)
    T.Context.resume();
  readBackStore();
}

/// Lets the lanes of \p Mask go on, if all that are alive wait with that mask.
static bool releaseLanes(std::span<Thread> Warp, unsigned Mask) {
  Clock Joined{};
  for (size_t Lane = 0; Lane < Warp.size(); ++Lane) {
    const Thread &T = Warp[Lane];
    if (!(Mask >> Lane & 1) || T.State == Thread::Done)
      continue;
    if (T.State != Thread::InWarp || T.Mask != Mask)
      return false;
    for (size_t Other = 0; Other < WarpSize; ++Other)
      Joined[Other] =
          std::max(Joined[Other], Clocks[T.Time][Other] + (Other == Lane));
  }
  for (Thread &T : Warp) {
    if (T.State == Thread::InWarp && T.Mask == Mask) {
      T.State = Thread::Ready;
      T.Time = Clocks.size();
    }
  }
  Clocks.push_back(Joined);
  return true;
}

static bool releaseWarps() {
  bool Any = false;
  for (size_t First = 0; First < Threads.size(); First += WarpSize) {
    std::span<Thread> Warp = Threads.subspan(
        First, std::min<size_t>(WarpSize, Threads.size() - First));
    for (const Thread &T : Warp)
      Any |= T.State == Thread::InWarp && releaseLanes(Warp, T.Mask);
  }
  return Any;
}

static void releaseBlock() {
  for (Thread &T : Threads) {
    if (T.State != Thread::InBlock || T.Line != Threads[0].Line)
      discardRun();
    T.State = Thread::Ready;
  }
  ++Phase;
}

/// Gives each word bits that are a float from 2 to 4, and a fair integer too.
static void scramble(std::span<unsigned> Words, unsigned Seed) {
  std::minstd_rand Random(Seed + 1);
  for (unsigned &Word : Words)
    Word = 0x40000000 | (Random() >> 4 & 0x7fffff);
}

static void reset() {
  static std::vector<unsigned> Garbage = [] {
    std::vector<unsigned> Words(Logs.size() / sizeof(unsigned) + 1);
    scramble(Words, 1 << 30);
    return Words;
  }();
  std::memcpy(SharedBegin, Garbage.data(), Logs.size());
  scramble(Input, Asked.Seed);
  for (size_t Byte : std::exchange(Touched, {}))
    Logs[Byte] = std::vector<Access>();
  PendingBegin = PendingEnd = Phase = Steps = 0;
  Clocks.assign(1, {});
  BlockShape = Asked.Shape;
  for (Thread &T : Threads) {
    T.State = Thread::New;
    T.Time = 0;
    T.CallLines.clear();
  }
}

static void runBlock() {
  size_t Count = size_t{Asked.Shape.X} * Asked.Shape.Y * Asked.Shape.Z;
  if (Count == 0 || Count > MaxThreads)
    discardRun();
  Threads = std::span(Pool).first(Count);
  reset();
  for (;;) {
    // What a racing load gets, and so what is stored later, follows the order.
    for (size_t Turn = 0; Turn < Count; ++Turn)
      resume(Asked.Seed % 2 ? Count - 1 - Turn : Turn);
    if (std::ranges::all_of(
            Threads, [](const Thread &T) { return T.State == Thread::Done; }))
      return;
    if (!releaseWarps())
      releaseBlock();
  }
}

/// Whether a barrier lies between \p A and \p B, in this order.
static bool precedes(const Access &A, const Access &B) {
  if (A.Phase != B.Phase)
    return A.Phase < B.Phase;
  unsigned Lane = A.Thread % WarpSize;
  return A.Thread / WarpSize == B.Thread / WarpSize &&
         Clocks[A.Time][Lane] < Clocks[B.Time][Lane];
}

/// Whether a load is sure to get what its own thread stored last.
static bool seesOwnStore(std::span<const Access> Log, const Access &Read) {
  const Access *Own = nullptr;
  for (const Access *A = Log.data(); A != &Read; ++A)
    if (A->Thread == Read.Thread && A->What != Load)
      Own = A;
  return Own && Own->What == Store &&
         std::ranges::all_of(Log, [&](const Access &A) {
           return A.Thread == Read.Thread || A.What == Load ||
                  precedes(A, *Own) || precedes(Read, A) ||
                  (A.What == Store && A.Stored == Own->Stored);
         });
}

/// \p A ran before \p B. The loads that see their own store are gone by now.
static bool race(const Access &A, const Access &B) {
  if (A.Thread == B.Thread || precedes(A, B))
    return false;
  return A.What != B.What || (A.What == Store && A.Stored != B.Stored);
}

static void compare(std::span<const Access> Log, Answer &Result) {
  static std::vector<Access> Rivals;
  Rivals.clear();
  for (const Access &A : Log)
    if (A.What != Load || !seesOwnStore(Log, A))
      Rivals.push_back(A);
  auto Confirm = [&](const Access &A, const Access &B) {
    if (!Asked.First.fits(A) || !Asked.Second.fits(B))
      return;
    Result.LinesRace = true;
    Result.ThreadsRace |=
        A.Thread == Asked.First.Thread && B.Thread == Asked.Second.Thread;
  };
  for (auto A = Rivals.begin(); A != Rivals.end(); ++A) {
    for (auto B = A + 1; B != Rivals.end() && B->Phase == A->Phase; ++B) {
      if (!race(*A, *B))
        continue;
      Result.Race = {*A, *B};
      Confirm(*A, *B);
      Confirm(*B, *A);
      if (Result.ThreadsRace || !Asked.First.Line)
        return;
    }
  }
}

static void answer() {
  if (_setjmp(EndOfRun)) {
    std::cout << "0 0 0\n";
    return;
  }
  runBlock();
  Answer Result;
  for (size_t Byte : Touched)
    if (Asked.First.Line ? !Result.ThreadsRace : !Result.Race)
      compare(Logs[Byte], Result);
  std::cout << "1 " << Result.LinesRace << ' ' << Result.ThreadsRace;
  if (Result.Race)
    for (const Access &A : {Result.Race->first, Result.Race->second})
      std::cout << ' ' << A.Thread << ' ' << A.Line;
  std::cout << '\n';
}

static std::istream &operator>>(std::istream &In, Claim &C) {
  return In >> C.Thread >> C.Line >> C.Kinds;
}

int main() {
  // A reduced kernel may have lost the guard of an index or a divisor.
  struct sigaction Action = {};
  Action.sa_handler = [](int) { discardRun(); };
  Action.sa_flags = SA_NODEFER;
  for (int Signal : {SIGSEGV, SIGFPE})
    sigaction(Signal, &Action, nullptr);

  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  Logs.resize(SharedEnd - SharedBegin);
  while (std::cin >> Asked.Kernel >> Asked.Seed >> Asked.Shape.X >>
         Asked.Shape.Y >> Asked.Shape.Z >> Asked.N >> Asked.First >>
         Asked.Second)
    answer();
}
