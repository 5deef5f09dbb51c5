// RUN: expect %s
// The members have one element size, and each thread overwrites only the slot it read.
union Scratch {
  float staged[128];
  int rounded[128];
};

__global__ void two_phases(const float *in, float *out) {
  __shared__ Scratch scratch;
  int tid = threadIdx.x;
  scratch.staged[127 - tid] = in[tid];
  __syncthreads();
  float x = scratch.staged[tid];
  scratch.rounded[tid] = __float2int_rn(1000 * x);
  __syncthreads();
  out[tid] = scratch.rounded[(tid + 1) % 128];
}

void run(void *a, void *, void *c) { two_phases<<<1, 128>>>((float *)a, (float *)c); }
