// RUN: expect %s
// Counts the negative entries of one list per block, giving each thread a contiguous slice.
__global__ void count_negative(const int *__restrict__ bounds, const int *items, int *per_thread,
                               int *per_list) {
  const int base = bounds[blockIdx.x];
  const int len = bounds[blockIdx.x + 1] - base;
  const int slice = (len + blockDim.x - 1) / blockDim.x;
  const int first = threadIdx.x * slice;
  const int last = min(first + slice, len);
  int *mine = per_thread + blockIdx.x * blockDim.x;
  if (first >= len) return;
  for (int k = first; k < last; ++k) mine[threadIdx.x] += items[base + k] < 0;
  __syncthreads(); // expect: barrier-after-return
  if (threadIdx.x == 0) {
    int sum = 0;
    for (int k = 0; k < blockDim.x; ++k) sum += mine[k];
    per_list[blockIdx.x] = sum;
  }
}
