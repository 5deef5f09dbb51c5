// RUN: expect %s
// Looks up in constant memory whether this thread's channel is blended.
__constant__ int kBlended[4] = {1, 1, 1, 0};

__global__ void blend_channels(float *pixels) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  tile[t] = pixels[i];
  if (kBlended[t % 4]) {
    __syncthreads(); // expect: divergent-barrier
    pixels[i] = 0.5f * (tile[t] + tile[(t + 4) % blockDim.x]);
  }
}
