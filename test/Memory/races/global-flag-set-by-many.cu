// RUN: expect %s
// Any number of threads may raise the same flag.
__global__ void relax(int *depth, const int *parent, int *changed) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (depth[i] < 0 && parent[i] >= 0) {
    depth[i] = 1;
    *changed = 1;
  }
}

void run(int *depth, const int *parent, int *changed) { relax<<<4, 256>>>(depth, parent, changed); }
