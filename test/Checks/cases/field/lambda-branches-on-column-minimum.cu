// RUN: expect %s
// Lifts every column that dips below zero, using a small wrapper around the block.
struct Crew {
  __device__ void wait() const { __syncthreads(); }
  template <class F> __device__ void my_column(F work) const { work(threadIdx.y); }
  template <class F> __device__ void levels(int n, F work) const {
    for (int k = threadIdx.x; k < n; k += blockDim.x) work(k);
  }
};

__global__ void lift_columns(const float *in, float *tmp, float *out, int depth) {
  const Crew crew;
  crew.my_column([&](int column) {
    const int base = (blockIdx.x * blockDim.y + column) * depth;
    float lowest = 0.f;
    for (int k = 0; k < depth; ++k) lowest = fminf(lowest, in[base + k]);
    if (lowest < 0.f) {
      crew.levels(depth, [&](int k) { tmp[base + k] = in[base + k] - lowest; });
      crew.wait(); // expect: divergent-barrier
      crew.levels(depth, [&](int k) { out[base + k] = tmp[base + k] / (1.f + tmp[base]); });
    }
  });
  crew.wait();
}
