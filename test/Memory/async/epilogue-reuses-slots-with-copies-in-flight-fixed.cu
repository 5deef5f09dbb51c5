// RUN: expect %s
// The result tile shares a union with the pipeline's slots, and is written while prefetches are pending.
__device__ __forceinline__ void start_copy(float *to, const float *from) {
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"((unsigned)__cvta_generic_to_shared(to)), "l"(from));
}
__device__ __forceinline__ void close_group() { asm volatile("cp.async.commit_group;"); }
template <int Pending> __device__ __forceinline__ void await() { asm volatile("cp.async.wait_group %0;" ::"n"(Pending) : "memory"); }

template <int Threads, int Stages> __global__ void sum_tiles(const float *in, int tiles, float *out) {
  __shared__ union { float slot[Stages][Threads]; float result[Threads]; } room;
  const int t = threadIdx.x;
  const auto prefetch = [&](int k) {
    start_copy(&room.slot[k % Stages][t], in + min(k, tiles - 1) * Threads + t);
    close_group();
  };
  for (int k = 0; k < Stages - 1; ++k) prefetch(k);
  float sum = 0;
  for (int k = 0; k < tiles; ++k) {
    await<Stages - 2>();
    __syncthreads();
    prefetch(k + Stages - 1);
    sum += room.slot[k % Stages][Threads - 1 - t];
  }
  await<0>();
  __syncthreads();
  room.result[t] = sum;
  __syncthreads();
  out[t] = room.result[Threads - 1 - t];
}

void run(const float *in, int tiles, float *out) { sum_tiles<128, 3><<<1, 128>>>(in, tiles, out); }
