// RUN: expect %s
// Sums 64 values in the lower half of a block, meeting at a named barrier with a thread count.
template <int Count> struct Gate {
  static __device__ void pass() { asm volatile("bar.sync 3, %0;" ::"n"(Count) : "memory"); }
};

template <class Meet> __device__ float sum_of_64(float x, float *cells) {
  cells[threadIdx.x] = x;
  Meet::pass();
  x += cells[threadIdx.x ^ 32];
  for (int d = 16; d > 0; d /= 2) x += __shfl_xor_sync(0xffffffffu, x, d);
  return x;
}

__global__ void fill_with_sum(const float *in, float *out) {
  __shared__ float cells[64], total;
  if (threadIdx.x < 64) {
    const float sum = sum_of_64<Gate<64>>(in[threadIdx.x], cells);
    if (threadIdx.x == 0) total = sum;
  }
  __syncthreads();
  out[threadIdx.x] = total;
}

void run(const float *in, float *out) { fill_with_sum<<<1, 128>>>(in, out); }
