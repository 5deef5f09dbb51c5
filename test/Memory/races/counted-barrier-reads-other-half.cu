// RUN: expect %s
// Each half of the block has its own barrier, but reads the other half's data.
__global__ void reverse(const float *in, float *out) {
  __shared__ float s[128];
  int tid = threadIdx.x, half = tid / 64;
  s[tid] = in[tid]; // conflicts
  asm volatile("bar.sync %0, 64;" ::"r"(1 + half) : "memory");
  out[tid] = s[127 - tid]; // expect: data-race
}

void run(void *a, void *, void *c) { reverse<<<1, 128>>>((float *)a, (float *)c); }
