// Limits of the hardware and small helpers that the kernels share.

#ifndef SYNCLINT_KERNELS_COMMON_H
#define SYNCLINT_KERNELS_COMMON_H

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace synclint::kernels {

constexpr int WarpSize = 32;
constexpr unsigned AllLanes = 0xffffffffU;
constexpr int MaxBlockSize = 1024;
constexpr int64_t MaxGridSize = INT32_MAX;

constexpr __host__ __device__ int64_t divideCeil(int64_t Count, int64_t Step) {
  return Count / Step + (Count % Step != 0 ? 1 : 0);
}

template <typename T> __host__ __device__ bool isAlignedFor(const void *Ptr) {
  return reinterpret_cast<uintptr_t>(Ptr) % alignof(T) == 0;
}

/// Reads an attribute of the current GPU.
inline cudaError_t queryDevice(cudaDeviceAttr Attribute, int &Value) {
  int Device = 0;
  if (cudaError_t Error = cudaGetDevice(&Device))
    return Error;
  return cudaDeviceGetAttribute(&Value, Attribute, Device);
}

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_COMMON_H
