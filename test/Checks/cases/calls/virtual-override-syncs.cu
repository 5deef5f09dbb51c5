// RUN: expect %s
// In-range threads call a stage through its base class, and the override syncs.
struct Stage {
  __device__ virtual float apply(float *tile) const { return tile[threadIdx.x]; }
};

struct Centre : Stage {
  __device__ float apply(float *tile) const override {
    __syncthreads();
    return tile[threadIdx.x] - tile[0];
  }
};

__global__ void run_stage(float *data, unsigned n) {
  __shared__ float tile[1024];
  Centre centre;
  const Stage &stage = centre;
  tile[threadIdx.x] = threadIdx.x < n ? data[threadIdx.x] : 0.0f;
  if (threadIdx.x < n)
    data[threadIdx.x] = stage.apply(tile); // expect: divergent-barrier
}
