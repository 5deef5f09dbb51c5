// RUN: expect %s
// The only launch, made through a variable and a forwarding wrapper, fits the guard.
static __global__ void mirror(float *data) {
  extern __shared__ float tile[];
  if (threadIdx.x >= 192) return;
  tile[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = tile[191 - threadIdx.x];
}

template <typename Kernel, typename... Args> static void launch(Kernel kernel, dim3 block, Args... args) {
  kernel<<<1, block, 65536>>>(args...);
}

void run(float *data) {
  auto kernel = &mirror;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  launch(kernel, dim3(192), data);
}
