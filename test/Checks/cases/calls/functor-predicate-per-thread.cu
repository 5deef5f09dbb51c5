// RUN: expect %s
// A generic staging function runs for the threads that a predicate object accepts.
struct InRange {
  unsigned n;
  __device__ bool operator()() const { return blockIdx.x * blockDim.x + threadIdx.x < n; }
};

template <class Predicate> __device__ void stage_if(Predicate accept, float *tile, const float *in) {
  if (accept()) {
    tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads(); // expect: divergent-barrier
  }
}

__global__ void take_first(const float *in, float *out, unsigned n) {
  __shared__ float tile[1024];
  stage_if(InRange{n}, tile, in + blockIdx.x * blockDim.x);
  if (threadIdx.x == 0 && blockIdx.x * blockDim.x < n) out[blockIdx.x] = tile[0];
}
