// As much of CUDA as the grammar uses, in terms of the simulator.

#include "Simulator.h"

#define __global__
#define __device__
#define __noinline__
#define __launch_bounds__(threads)
#define __shared__ static __attribute__((section("block_shared")))
#define __trap() sim::discardRun()
#define assert(holds) ((holds) ? void() : sim::discardRun())
#define __builtin_assume assert
#define memcpy __builtin_memcpy
#define HERE int Line = __builtin_LINE()

using size_t = decltype(sizeof 0);
using Op = sim::Operation;

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  dim3(sim::Dim From) : x(From.X), y(From.Y), z(From.Z) {}
};

static dim3 threadIdx, blockIdx, blockDim, gridDim;
// The section must exist even if no kernel adds to it.
__shared__ __attribute__((used)) int Ticks;

void sim::enterThread(Dim Thread, Dim Block, const Launch &Shape) {
  threadIdx = {Thread.X, Thread.Y, Thread.Z};
  blockIdx = {Block.X, Block.Y, Block.Z};
  blockDim = {Shape.Block.X, Shape.Block.Y, Shape.Block.Z};
  gridDim = {Shape.Grid.X, Shape.Grid.Y, Shape.Grid.Z};
}

template <class S>
void launch(int Line, void (*Kernel)(const int *, int *, int, unsigned, S),
            dim3 Grid, dim3 Block, const int *, int *, int N, unsigned M,
            long long Narrow) {
  static decltype(Kernel) Current;
  Current = Kernel;
  sim::launch(Line,
              {N, M, S(Narrow), {Grid.x, Grid.y, Grid.z}, {Block.x, Block.y, Block.z}},
              [](const sim::Launch &L) {
                Current(sim::input(), sim::output(), L.N, L.M, L.S);
              });
}

inline unsigned linearId() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
inline unsigned laneId() { return linearId() % 32; }

inline int min(int A, int B) { return A < B ? A : B; }
inline int max(int A, int B) { return A < B ? B : A; }
inline int __popc(unsigned Bits) { return __builtin_popcount(Bits); }
inline int __ffs(int Bits) { return __builtin_ffs(Bits); }
inline int __ldg(const int *From) { return *From; }
inline long long clock64() { return ++Ticks; }
inline void __threadfence_block() {}
inline int atomicAdd(int *To, int Step) { return (*To += Step) - Step; }

inline void __syncthreads(HERE) { sim::arrive(Line, Op::Barrier); }
inline int __syncthreads_count(int Holds, HERE) {
  return sim::arrive(Line, Op::BarrierCount, 0, Holds);
}
inline int __syncthreads_or(int Holds, HERE) {
  return __syncthreads_count(Holds, Line) != 0;
}
inline int __syncthreads_and(int Holds, HERE) {
  return sim::arrive(Line, Op::BarrierAnd, 0, Holds);
}

inline unsigned __activemask(HERE) { return sim::arrive(Line, Op::ActiveMask); }
inline void __syncwarp(unsigned Mask = ~0u, HERE) {
  sim::arrive(Line, Op::WarpBarrier, Mask);
}
inline unsigned __ballot_sync(unsigned Mask, int Holds, HERE) {
  return sim::arrive(Line, Op::Ballot, Mask, Holds);
}
inline int __any_sync(unsigned Mask, int Holds, HERE) {
  return __ballot_sync(Mask, Holds, Line) != 0;
}
inline int __all_sync(unsigned Mask, int Holds, HERE) {
  return sim::arrive(Line, Op::All, Mask, Holds);
}
inline unsigned __match_any_sync(unsigned Mask, int Key, HERE) {
  return sim::arrive(Line, Op::MatchAny, Mask, Key);
}
inline int __reduce_add_sync(unsigned Mask, int Value, HERE) {
  return sim::arrive(Line, Op::ReduceAdd, Mask, Value);
}
inline int __shfl_sync(unsigned Mask, int Value, unsigned From, unsigned Width = 32, HERE) {
  return sim::arrive(Line, Op::Shuffle, Mask, Value, laneId() / Width * Width + From % Width);
}
inline int __shfl_up_sync(unsigned Mask, int Value, unsigned By, unsigned Width = 32, HERE) {
  return sim::arrive(Line, Op::Shuffle, Mask, Value, laneId() - (laneId() % Width >= By ? By : 0));
}
inline int __shfl_down_sync(unsigned Mask, int Value, unsigned By, unsigned Width = 32, HERE) {
  return sim::arrive(Line, Op::Shuffle, Mask, Value, laneId() + (laneId() % Width + By < Width ? By : 0));
}
// A lane may read an earlier segment, but not a later one.
inline int __shfl_xor_sync(unsigned Mask, int Value, unsigned Bits, unsigned Width = 32, HERE) {
  unsigned From = laneId() ^ Bits;
  return sim::arrive(Line, Op::Shuffle, Mask, Value, From / Width > laneId() / Width ? laneId() : From);
}

namespace cg {
struct this_thread_block {
  void sync(HERE) { __syncthreads(Line); }
  unsigned thread_rank() { return linearId(); }
};
struct this_grid {
  void sync(HERE) { sim::arrive(Line, Op::GridBarrier); }
};
struct Tile {
  unsigned Mask;
  void sync(HERE) { __syncwarp(Mask, Line); }
  int any(int Holds, HERE) { return __any_sync(Mask, Holds, Line); }
};
template <unsigned Size> Tile tiled_partition(this_thread_block) {
  return {~0u >> (32 - Size) << (laneId() / Size * Size)};
}
} // namespace cg
