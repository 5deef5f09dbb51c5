// Warp-specialised kernels, and templates that are compiled at run time.
//
// RUN: expect %s -- -arch=sm_90a

__device__ void meet(int id) { asm volatile("bar.sync %0;" ::"r"(id) : "memory"); }
template <int Count> __device__ void shrink() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(Count));
}
__device__ void fence() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
__device__ int warpIndex() { return __shfl_sync(~0u, threadIdx.x / 32, 0); }

// A shuffle of what the whole warp has is that value.
__global__ void broadcastIndex() {
  if (warpIndex() < 4) fence();
  if (__shfl_sync(~0u, threadIdx.x / 128, 0) == 1) fence();
  if (warpIndex() < 6) fence(); // expect: divergent-warp-sync
}
__global__ void broadcastOfLane(int *data) {
  if (__shfl_sync(~0u, data[threadIdx.x], 0) < 4) fence(); // expect: divergent-warp-sync
}

// A numbered barrier pairs up across roles, whatever else each role does first.
__global__ void numbered(int *data) {
  if (warpIndex() >= 8) {
    data[0] = __shfl_sync(~0u, data[threadIdx.x], 1);
    meet(15);
  } else {
    asm volatile("barrier.sync.aligned 15;");
  }
}
__global__ void otherNumber() {
  if (warpIndex() >= 8) meet(15); // expect: divergent-barrier
  else meet(14);
}
__global__ void numberZero() {
  if (warpIndex() >= 8) meet(0); // expect: divergent-barrier
  else meet(0);
}
__global__ void splitWarp() {
  if (threadIdx.x >= 48) meet(1); // expect: divergent-barrier
  else meet(1);
}
__global__ void oneRoleLeftOut() {
  if (warpIndex() == 0) meet(1); // expect: divergent-barrier
  else if (warpIndex() == 1) meet(1); // expect: divergent-barrier
}
__global__ void crossed() {
  if (warpIndex() == 0) {
    meet(1); // expect: divergent-barrier
    meet(2);
  } else {
    meet(2);
    meet(1);
  }
}

// So does setmaxnreg, with the same number of registers.
__global__ void registers() {
  if (warpIndex() == 4) shrink<40>();
  else if (warpIndex() == 5) shrink<40>();
  else if (warpIndex() > 5) shrink<40>();
}
__global__ void otherRegisters() {
  if (warpIndex() == 0) shrink<40>(); // expect: divergent-warp-sync
  else shrink<48>();
}

// An assertion is a fact wherever it stands, unless `if constexpr` drops it.
template <unsigned Math> __global__ void nestedAssertion(int n) {
  if (warpIndex() >= Math / 32) fence();
  if (n > 0) {
    static_assert(Math % 128 == 0);
  }
}
template <unsigned Math, bool Wide> __global__ void droppedAssertion() {
  if (warpIndex() >= Math / 32) fence(); // expect: divergent-warp-sync
  if constexpr (Wide) {
    static_assert(Math % 128 == 0);
  }
}

// A default that follows from other parameters holds, and a plain one need not.
template <unsigned Threads, unsigned Warps = Threads / 32> __global__ void derived() {
  static_assert(Threads % 128 == 0);
  if (warpIndex() < Warps) fence();
}
template <unsigned Warps = 4> __global__ void plainDefault() {
  if (warpIndex() < Warps) fence(); // expect: divergent-warp-sync
}

// The members of a parameter point to different memory.
template <class Params> __device__ void segments(Params p) {
  auto *ends = p.ends;
  auto *out = p.out;
  for (int w = 0; w < ends[blockIdx.x]; ++w) {
    __syncthreads();
    out[w * blockDim.x + threadIdx.x] = 0;
  }
}
template <class Params> __global__ void otherMember(const Params p) { segments(p); }
template <class Params> __global__ void sameMember(const Params p) {
  auto *ends = p.ends;
  auto *out = p.ends;
  for (int w = 0; w < ends[blockIdx.x]; ++w) {
    __syncthreads(); // expect: divergent-barrier
    out[w * blockDim.x + threadIdx.x] = 0;
  }
}

template <class Traits> __global__ void extents() {
  const dim3 place = dim3(threadIdx.x % 32, threadIdx.x / 32 % Traits::Warps, 0);
  if (place.y == 0) __syncwarp();
  if (place.x == 0) __syncwarp(); // expect: divergent-warp-sync
  __syncthreads();
}
