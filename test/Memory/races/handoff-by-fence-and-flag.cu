// RUN: expect %s
// A fence and an atomic flag hand a value from one warp to another.
__global__ void handoff(const float *in, float *out) {
  __shared__ float value;
  __shared__ int ready;
  if (threadIdx.x == 0) ready = 0;
  __syncthreads();
  if (threadIdx.x == 0) {
    value = in[0] + in[1];
    __threadfence_block();
    atomicExch(&ready, 1);
  } else if (threadIdx.x == 32) {
    for (int tries = 0; atomicAdd(&ready, 0) == 0; ++tries)
      if (tries == 10000) return;
    __threadfence_block();
    *out = value;
  }
}

void run(void *a, void *, void *c) { handoff<<<1, 64>>>((float *)a, (float *)c); }
