// RUN: expect %s
// Dynamic shared memory is carved into disjoint arrays of three types.
__global__ void reverse_pairs(const float *weights, const int *ids, float *out) {
  extern __shared__ __align__(8) char pool[];
  int tid = threadIdx.x, n = blockDim.x;
  double *weight = reinterpret_cast<double *>(pool);
  int *id = reinterpret_cast<int *>(weight + n);
  bool *keep = reinterpret_cast<bool *>(id + n);
  weight[tid] = weights[tid] / 3.0;
  id[tid] = ids[tid];
  keep[tid] = weights[tid] > 0;
  __syncthreads();
  int from = n - 1 - tid;
  out[tid] = keep[from] ? weight[from] * id[from] : 0;
}

void run(void *a, void *b, void *c) {
  reverse_pairs<<<1, 128, 128 * 16>>>((float *)a, (int *)b, (float *)c);
}
