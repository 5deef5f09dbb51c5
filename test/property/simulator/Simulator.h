//===- Simulator.h - Runs a block's threads on the CPU ----------*- C++ -*-===//
//
// What translated kernels call. It includes nothing, so that they compile fast.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_TEST_PROPERTY_SIMULATOR_H
#define SYNCLINT_TEST_PROPERTY_SIMULATOR_H

namespace sim {

struct Dim {
  unsigned X = 1, Y = 1, Z = 1;
};

struct Launch {
  long long N = 0, M = 0, S = 0;
  Dim Grid, Block;
};

enum class Operation : unsigned char {
  Barrier,
  BarrierCount,
  BarrierAnd,
  GridBarrier,
  // The rest involve one warp.
  ActiveMask,
  WarpBarrier,
  Ballot,
  All,
  MatchAny,
  ReduceAdd,
  Shuffle,
};

/// The translated file defines these.
extern void (*const Hosts[])(const Launch &);
void enterThread(Dim Thread, Dim Block, const Launch &Shape);

const int *input();
int *output();

/// Runs one block, if the launch on this line is the one that was asked for.
void launch(int Line, const Launch &Shape, void (*Thread)(const Launch &));

/// Waits for the other threads. \p Source is the lane that a shuffle reads.
unsigned arrive(int Line, Operation Op, unsigned Mask = 0, unsigned Value = 0,
                unsigned Source = 0);

/// Ends a run that says nothing, since it broke a stated assumption.
extern "C" [[noreturn]] void discardRun();

/// A call or a loop that the current thread is in.
class Frame {
public:
  explicit Frame(int Line);
  Frame(const Frame &) = delete;
  Frame &operator=(const Frame &) = delete;
  ~Frame();
};

/// Starts the next iteration of the innermost frame. Always true.
bool iterate();
bool inLoop();

/// Stands for the target of an update: an induction variable must not wrap.
template <class T> struct Exact {
  T &Target;

  T &store(__int128 Value) {
    Target = static_cast<T>(Value);
    if (Target != Value && inLoop())
      discardRun();
    return Target;
  }
  // The plain operation is there for its check of signed overflow.
  template <class U> T &operator+=(U Step) {
    [[maybe_unused]] auto Checked = Target + Step;
    return store(static_cast<__int128>(Target) + Step);
  }
  template <class U> T &operator-=(U Step) {
    [[maybe_unused]] auto Checked = Target - Step;
    return store(static_cast<__int128>(Target) - Step);
  }
  template <class U> T &operator*=(U Step) {
    [[maybe_unused]] auto Checked = Target * Step;
    return store(static_cast<__int128>(Target) * Step);
  }
};
template <class T> Exact(T &) -> Exact<T>;

} // namespace sim

#endif
