// Assertions that are too hard for the solver do not hide an easy one.
//
// RUN: expect %s -- -arch=sm_90a

#define TILES(n)                                                               \
  static_assert((A * n + Threads) / (B + n) * (C + n) % (Threads + n) ==       \
                (B * C + n) / (A + n) % (n + 7));                              \
  static_assert((A + Threads * n) % (n + 12) + (B + C * n) % (n + 30) ==       \
                (C + A * n) % (n + 16));

template <unsigned Threads, unsigned A, unsigned B, unsigned C> __global__ void roles() {
  static_assert(Threads % 128 == 0);
  TILES(1) TILES(3) TILES(5) TILES(7) TILES(11) TILES(13)
  if (threadIdx.x / 32 < Threads / 32)
    asm volatile("wgmma.fence.sync.aligned;");
  if (threadIdx.x / 32 < Threads / 64)
    asm volatile("wgmma.fence.sync.aligned;"); // expect: divergent-warp-sync
}
