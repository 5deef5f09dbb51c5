// RUN: expect %s
// The stores are disjoint because the ranks in memory are a permutation.
__global__ void reorder(const float *in, const int *rank, float *out) {
  __shared__ float sorted[256];
  int i = blockIdx.x * 256 + threadIdx.x;
  sorted[rank[i]] = in[i];
  __syncthreads();
  out[i] = sorted[threadIdx.x];
}

void run(void *a, void *b, void *c) { reorder<<<2, 256>>>((float *)a, (int *)b, (float *)c); }
