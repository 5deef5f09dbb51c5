// RUN: expect %s
// Swaps values between the two blocks of a cluster in one warp while the other warp copies data.
__device__ __forceinline__ void cluster_meet() {
  asm volatile("barrier.cluster.arrive.aligned;\n\tbarrier.cluster.wait.aligned;" ::: "memory");
}

__global__ void __cluster_dims__(2, 1, 1) swap_pairs(const float *in, float *mail, float *out) {
  __shared__ float own[32], theirs[32];
  const int lane = threadIdx.x % 32;
  const bool swapper = threadIdx.x < 32;
  if (swapper) {
    mail[blockIdx.x * 32 + lane] = 2.f * in[blockIdx.x * 32 + lane];
    cluster_meet(); // expect: divergent-barrier
    theirs[lane] = mail[(blockIdx.x ^ 1) * 32 + lane];
  } else {
    own[lane] = in[blockIdx.x * 32 + lane];
  }
  __syncthreads();
  if (!swapper) out[blockIdx.x * 32 + lane] = own[lane] + theirs[lane];
}

void run(const float *in, float *mail, float *out, int n) { swap_pairs<<<2 * n, 64>>>(in, mail, out); }
