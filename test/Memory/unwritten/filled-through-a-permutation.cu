// RUN: expect %s
// Which cells are filled depends on the data, so nothing is known to be empty.
__global__ void permute(const int *rank, const float *in, float *out) {
  __shared__ float sorted[128];
  sorted[rank[threadIdx.x]] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = sorted[threadIdx.x];
}

void run(const int *rank, const float *in, float *out) { permute<<<1, 128>>>(rank, in, out); }
