// As much of CUDA as the kernels of grammar/races use.

#include "Executor.h"

#define __global__
#define __device__
#define __shared__ static __attribute__((section("block_shared"), aligned(16)))
#define __syncthreads executor::syncThreads
#define __syncwarp executor::syncWarp
#define atomicAdd executor::update
#define atomicExch executor::update

struct Index {
  unsigned x, y, z;
};
executor::Dim executor::ThreadIndex, executor::BlockShape;
#define threadIdx ((Index &)executor::ThreadIndex)
#define blockDim ((Index &)executor::BlockShape)

struct alignas(8) int2 {
  int x, y;
};
struct alignas(16) int4 {
  int x, y, z, w;
};
