// RUN: expect %s
// A thread's wait covers its own copy, but it reads another thread's.
#include <cuda_pipeline.h>

__global__ void stage(const float *in, float *out) {
  __shared__ float tile[128];
  int tid = threadIdx.x;
  __pipeline_memcpy_async(&tile[tid], &in[tid], sizeof(float)); // conflicts
  __pipeline_commit();
  __pipeline_wait_prior(0);
  out[tid] = tile[127 - tid]; // expect: data-race
}

void run(void *a, void *, void *c) { stage<<<1, 128>>>((float *)a, (float *)c); }
