// The built-in variables.
#pragma once

extern const __device__ uint3 threadIdx;
extern const __device__ uint3 blockIdx;
extern const __device__ dim3 blockDim;
extern const __device__ dim3 gridDim;
#ifdef __HIP__
constexpr int warpSize = __AMDGCN_WAVEFRONT_SIZE__;
#else
constexpr int warpSize = 32;
#endif
