// RUN: expect %s
// A block barrier does not complete an asynchronous copy.
#include <cuda_pipeline.h>

__global__ void stage(const float *in, float *out) {
  __shared__ float tile[128];
  int tid = threadIdx.x;
  __pipeline_memcpy_async(&tile[tid], &in[tid], sizeof(float)); // conflicts
  __pipeline_commit();
  __syncthreads();
  out[tid] = tile[127 - tid]; // expect: unawaited-async-copy
}

void run(void *a, void *, void *c) { stage<<<1, 128>>>((float *)a, (float *)c); }
