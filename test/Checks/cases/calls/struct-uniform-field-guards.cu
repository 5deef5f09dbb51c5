// RUN: expect %s
// A returned work descriptor holds a tile number and an element number.
struct Work { unsigned tile, element; };

__device__ Work my_work() {
  Work w;
  w.tile = blockIdx.x;
  w.element = blockIdx.x * blockDim.x + threadIdx.x;
  return w;
}

__global__ void reverse_tiles(float *data, unsigned tiles) {
  __shared__ float buf[1024];
  Work w = my_work();
  if (w.tile < tiles) {
    buf[threadIdx.x] = data[w.element];
    __syncthreads();
    data[w.element] = buf[blockDim.x - 1 - threadIdx.x];
  }
}
