// RUN: expect %s
// A per-thread cuda::pipeline with a barrier after the wait and another after the reads.
#include <cuda/pipeline>

__global__ void accumulate(const float *in, float *out, int tiles) {
  __shared__ float stage[2][128];
  int tid = threadIdx.x;
  auto pipe = cuda::make_pipeline();
  pipe.producer_acquire();
  cuda::memcpy_async(&stage[0][tid], &in[tid], sizeof(float), pipe);
  pipe.producer_commit();
  float acc = 0;
  for (int k = 0; k < tiles; ++k) {
    pipe.producer_acquire();
    if (k + 1 < tiles)
      cuda::memcpy_async(&stage[(k + 1) % 2][tid], &in[(k + 1) * 128 + tid], sizeof(float), pipe);
    pipe.producer_commit();
    pipe.consumer_wait();
    __syncthreads();
    acc += stage[k % 2][127 - tid];
    __syncthreads();
    pipe.consumer_release();
  }
  out[tid] = acc;
}

void run(void *a, void *, void *c) { accumulate<<<1, 128>>>((float *)a, (float *)c, 5); }
