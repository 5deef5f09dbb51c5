// RUN: expect %s
// Copying a struct takes its padding along, and no field is empty.
struct Best { double score; int index; };
__global__ void swap_ends(const double *in, Best *out) {
  __shared__ Best best[64];
  best[threadIdx.x].score = in[threadIdx.x];
  best[threadIdx.x].index = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = best[63 - threadIdx.x];
}

void run(const double *in, Best *out) { swap_ends<<<1, 64>>>(in, out); }
