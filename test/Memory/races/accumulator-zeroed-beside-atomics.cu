// RUN: expect %s
// Thread 0 zeroes a shared total while other warps may already be adding to it.
template <typename T> __global__ void total_error(const T *guess, const T *truth, int n, float *out) {
  __shared__ float total;
  if (threadIdx.x == 0) total = 0; // conflicts
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&total, float(guess[i] - truth[i])); // expect: data-race
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(out, total);
}

void run(const float *guess, const float *truth, int n, float *out) { total_error<<<(n + 255) / 256, 256>>>(guess, truth, n, out); }
