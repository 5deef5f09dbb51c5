// RUN: expect %s
// Lanes with a positive sample reserve output slots with one atomic per group.
__global__ void compact(const float *in, float *out, unsigned *count) {
  unsigned lane = threadIdx.x & 31;
  float v = in[blockIdx.x * blockDim.x + threadIdx.x];
  if (v > 0.0f) {
    unsigned mask = __activemask(), base = 0;
    unsigned leader = __ffs(mask) - 1;
    if (lane == leader) base = atomicAdd(count, (unsigned)__popc(mask));
    base = __shfl_sync(mask, base, leader);
    out[base + __popc(mask & ((1u << lane) - 1))] = v;
  }
}

void run(const float *in, float *out, unsigned *count) { compact<<<8, 128>>>(in, out, count); }
