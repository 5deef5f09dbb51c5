// RUN: expect %s
// Scales a vector and carries a tracing block that is compiled but switched off.
enum { kTraceLevel = 0 };

__global__ void scale(float *data, float *trace, float factor) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  data[i] *= factor;
  if (threadIdx.x < 4 && kTraceLevel > 1) {
    trace[threadIdx.x] = data[i];
    __syncthreads();
  }
}
