// RUN: expect %s
// Sums pair products in a loop over each warp's first index and then combines the results.
__global__ void pair_products(const float *in, float *out, unsigned n) {
  __shared__ float part[128];
  unsigned gid = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x & 31;
  float acc = 0.0f;
  for (size_t base = gid & ~31u; base < n; base += gridDim.x * blockDim.x) {
    float v = base + lane < n ? in[base + lane] : 0.0f;
    acc += v * __shfl_xor_sync(0xffffffffu, v, 1);
  }
  part[threadIdx.x] = acc;
  __syncthreads();
  if (threadIdx.x < 64) atomicAdd(out, part[threadIdx.x] + part[threadIdx.x + 64]);
}

void run(const float *in, float *out, unsigned n) { pair_products<<<4, 128>>>(in, out, n); }
