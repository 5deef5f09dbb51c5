// RUN: expect %s
// A resident kernel mirrors a ring of frames for as long as the process lives.
__global__ void mirror_forever(const volatile float *ring, volatile float *out, unsigned width) {
  __shared__ float frame[1024];
  unsigned t = threadIdx.x;
  for (unsigned slot = 0;; slot = (slot + 1) % 8) {
    if (t < width)
      frame[t] = ring[slot * width + t];
    __syncthreads();
    if (t < width)
      out[slot * width + t] = frame[width - 1 - t];
    __syncthreads();
  }
}
