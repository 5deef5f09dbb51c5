// RUN: expect %s
// Reads one coverage texel per thread and leaves when the pixel is empty.
__global__ void shade(cudaTextureObject_t coverage, float *image) {
  __shared__ float tile[1024];
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  float alpha = tex1Dfetch<float>(coverage, i);
  tile[t] = alpha * image[i];
  if (alpha <= 0.0f) return;
  __syncthreads(); // expect: barrier-after-return
  image[i] = tile[t] + tile[0];
}
