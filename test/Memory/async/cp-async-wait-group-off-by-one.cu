// RUN: expect %s
// wait_group leaves one group too many in flight: the one about to be read.
constexpr int STAGES = 3, BLOCK = 128;

__device__ void copy16(void *shared, const void *global) {
  unsigned address = __cvta_generic_to_shared(shared);
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(global) : "memory"); // conflicts
}
__device__ void commit() { asm volatile("cp.async.commit_group;" ::: "memory"); }
template <int N> __device__ void wait() { asm volatile("cp.async.wait_group %0;" ::"n"(N) : "memory"); }

__global__ void accumulate(const float4 *in, float *out, int tiles) {
  __shared__ float4 ring[STAGES][BLOCK];
  int tid = threadIdx.x;
  for (int k = 0; k < STAGES - 1; ++k) {
    if (k < tiles) copy16(&ring[k][tid], &in[k * BLOCK + tid]);
    commit();
  }
  float acc = 0;
  for (int k = 0; k < tiles; ++k) {
    wait<STAGES - 1>();
    __syncthreads();
    int next = k + STAGES - 1;
    if (next < tiles) copy16(&ring[next % STAGES][tid], &in[next * BLOCK + tid]);
    commit();
    acc += ring[k % STAGES][BLOCK - 1 - tid].x; // expect: unawaited-async-copy
  }
  wait<0>();
  out[tid] = acc;
}

void run(void *a, void *, void *c) { accumulate<<<1, BLOCK>>>((float4 *)a, (float *)c, 7); }
