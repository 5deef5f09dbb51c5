// RUN: expect %s
// On ROCm, PyTorch's WARP_SHFL_DOWN ignores its mask, so all 64 lanes may call it.
#include <hip/hip_runtime.h>
#include <ATen/cuda/DeviceUtils.cuh>
__global__ void k(float *data) {
  float v = data[threadIdx.x];
  for (int d = warpSize / 2; d > 0; d /= 2)
    v += WARP_SHFL_DOWN(v, d);
  data[threadIdx.x] = v;
}
