// RUN: expect %s
// The tile is read after arriving at the barrier but before waiting on it.
#include <cuda/barrier>

__global__ void reverse(const float *in, float *out) {
  __shared__ float tile[128];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  int tid = threadIdx.x;
  if (tid == 0) init(&ready, blockDim.x);
  __syncthreads();
  cuda::memcpy_async(&tile[tid], &in[tid], cuda::aligned_size_t<4>(sizeof(float)), ready); // conflicts
  auto token = ready.arrive();
  out[tid] = tile[127 - tid]; // expect: unawaited-async-copy
  ready.wait(cuda::std::move(token));
}

void run(void *a, void *, void *c) { reverse<<<1, 128>>>((float *)a, (float *)c); }
