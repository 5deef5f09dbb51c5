// RUN: expect %s
// A kernel argument picks the filter for all threads, and one filter syncs.
__device__ float keep(float *tile) { return tile[threadIdx.x]; }

__device__ float blend(float *tile) {
  __syncthreads();
  return 0.5f * (tile[threadIdx.x] + tile[0]);
}

__global__ void filter(float *data, bool smooth) {
  __shared__ float tile[1024];
  tile[threadIdx.x] = data[threadIdx.x];
  float (*op)(float *) = smooth ? blend : keep;
  data[threadIdx.x] = op(tile);
}
