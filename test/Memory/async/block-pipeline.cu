// RUN: expect %s
// A block-scoped cuda::pipeline orders both the copies and the reuse of its stages.
#include <cooperative_groups.h>
#include <cuda/pipeline>
namespace cg = cooperative_groups;

__global__ void accumulate(const float *in, float *out, int tiles) {
  __shared__ float stage[2][128];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  cg::thread_block block = cg::this_thread_block();
  auto pipe = cuda::make_pipeline(block, &state);
  float acc = 0;
  for (int k = 0, fetched = 0; k < tiles; ++k) {
    for (; fetched < tiles && fetched < k + 2; ++fetched) {
      pipe.producer_acquire();
      cuda::memcpy_async(block, stage[fetched % 2], in + fetched * 128, sizeof(stage[0]), pipe);
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    acc += stage[k % 2][127 - threadIdx.x];
    pipe.consumer_release();
  }
  out[threadIdx.x] = acc;
}

void run(void *a, void *, void *c) { accumulate<<<1, 128>>>((float *)a, (float *)c, 5); }
