// The whole text of each sort of finding.
//
// RUN: cd %S && exits 1 synclint --checks=cuda-warp-divergence notes.cu | grep -v '^ ' | diff - %s.expected

// From the barrier through the calls and the variables to the source.
__device__ void wait() { __syncthreads(); }
__device__ void phase() { wait(); }
__global__ void throughCalls(const int *mask) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int pixel = mask[x];
  if (pixel)
    phase();
}

// An example names the launch, and a second barrier and a collective are notes.
__global__ void afterReturn(float *data, int width) {
  if (int(threadIdx.x) >= width)
    return;
  __syncthreads();
  data[threadIdx.x] = __shfl_down_sync(~0u, data[threadIdx.x], 1);
  __syncthreads();
}
void launch(float *data, int width) { afterReturn<<<1, 64>>>(data, width); }

// Further instantiations are notes.
template <int Step> __global__ void unevenLoop(int count) {
  for (int i = threadIdx.x; i < count; i += Step)
    __syncthreads();
}
template __global__ void unevenLoop<64>(int);
template __global__ void unevenLoop<128>(int);

// The note shows the racing write.
__global__ void racingFlag(const int *work) {
  __shared__ int done;
  do {
    if (threadIdx.x == 0)
      done = *work++;
    __syncthreads();
  } while (!done);
}

// A value that is set under a divergent branch.
__global__ void throughJoin() {
  int rounds = 1;
  if (threadIdx.x == 0)
    rounds = 2;
  if (rounds == 2)
    __syncthreads();
}

__global__ void outsideMask() {
  if (threadIdx.x <= 16)
    __syncwarp(0xffff);
}

__global__ void countedBarrier() {
  if (threadIdx.x < 32)
    asm volatile("bar.sync 1, 64;");
}
void launchCounted() { countedBarrier<<<1, 128>>>(); }

__global__ void alternatingWork(float *pixels) {
  float &pixel = pixels[threadIdx.x];
  if (threadIdx.x & 1)
    for (int i = 0; i < 8; ++i)
      pixel = sinf(pixel) * cosf(pixel);
  else
    for (int i = 0; i < 8; ++i)
      pixel = expf(pixel) + logf(pixel);
}
