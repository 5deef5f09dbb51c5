// The HIP runtime. synclint uses it whether or not ROCm is installed.
#pragma once

#include <stdint.h>

#include "../../common/vector_types.h"

#include "../../common/indices.h"

#include "../../common/atomics.h"
#include "../../common/intrinsics.h"
#include "../../common/runtime_api.h"
#include "../../common/textures.h"
#include "../../common/warp.h"

#include "../../common/legacy.h"

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

#ifdef __HIP_DEVICE_COMPILE__
#define __HIP_ARCH_HAS_3DGRID__ 1
#define __HIP_ARCH_HAS_DOUBLES__ 1
#define __HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__ 1
#define __HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__ 1
#define __HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__ 1
#define __HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__ 1
#define __HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__ 1
#define __HIP_ARCH_HAS_SHARED_INT32_ATOMICS__ 1
#define __HIP_ARCH_HAS_SHARED_INT64_ATOMICS__ 1
#define __HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__ 1
#define __HIP_ARCH_HAS_WARP_BALLOT__ 1
#define __HIP_ARCH_HAS_WARP_SHUFFLE__ 1
#define __HIP_ARCH_HAS_WARP_VOTE__ 1
#define __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ 0
#define __HIP_ARCH_HAS_SURFACE_FUNCS__ 0
#define __HIP_ARCH_HAS_SYNC_THREAD_EXT__ 0
#define __HIP_ARCH_HAS_WARP_FUNNEL_SHIFT__ 0
#endif

#define hipStreamDefault 0
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(symbol) symbol
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
// It is a function if the user defines HIP_TEMPLATE_KERNEL_LAUNCH, which may
// come after this header has been read.
#define hipLaunchKernelGGL __SYNCLINT_GGL(HIP_TEMPLATE_KERNEL_LAUNCH)
#define __SYNCLINT_GGL(form) __SYNCLINT_GGL_PASTED(form)
#define __SYNCLINT_GGL_PASTED(form) __SYNCLINT_GGL_##form
#define __SYNCLINT_GGL_ hipLaunchKernel
#define __SYNCLINT_GGL_1 hipLaunchKernel
#define __SYNCLINT_GGL_HIP_TEMPLATE_KERNEL_LAUNCH(kernel, ...)                 \
  __SYNCLINT_LAUNCH((kernel), __VA_ARGS__)
template <class... Arguments, class Kernel = void (*)(Arguments...)>
void hipLaunchKernel(Kernel kernel, dim3 gridDim, dim3 blockDim,
                     size_t sharedMem, hipStream_t stream, Arguments... args);
#define __SYNCLINT_LAUNCH(kernel, grid, block, bytes, stream, ...)             \
  kernel<<<(grid), (block), (bytes), (stream)>>>(__VA_ARGS__)
#define hipExtLaunchKernelGGL(kernel, grid, block, bytes, stream, start, stop, \
                              flags, ...)                                      \
  __SYNCLINT_LAUNCH((kernel), grid, block, bytes, stream, __VA_ARGS__)

// For the types that CUDA has no overload for.
template <class Value> __SYNCLINT_BOTH Value min(Value a, Value b) {
  return b < a ? b : a;
}
template <class Value> __SYNCLINT_BOTH Value max(Value a, Value b) {
  return a < b ? b : a;
}

__device__ inline unsigned __lane_id() {
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
}
__device__ unsigned __smid(), __bitextract_u32(unsigned, unsigned, unsigned);
__device__ long long wall_clock64();
__device__ unsigned long long __ballot64(int), __lanemask_eq(), __lanemask_gt(),
    __lanemask_lt();
__device__ int __hip_ds_bpermute(int, int), __hip_ds_permute(int, int);
__device__ float __hip_ds_bpermutef(int, float), __hip_ds_permutef(int, float);
__device__ unsigned __hip_ds_swizzle(unsigned, int pattern);
__device__ float __hip_ds_swizzlef(float, int pattern);
__device__ int __hip_move_dpp(int, int control, int rows, int banks,
                              bool bound);
template <class Value> __device__ unsigned long long __match_any(Value);
template <class Value>
__device__ unsigned long long __match_all(Value, int *pred);
__device__ long long __clock(), __clock64();
__device__ int __fns32(unsigned long long, unsigned, int),
    __fns64(unsigned long long, unsigned, int);
__device__ unsigned __lastbit_u32_u64(unsigned long long),
    __bitinsert_u32(unsigned, unsigned, unsigned, unsigned);
__device__ uint64_t __bitextract_u64(uint64_t, unsigned, unsigned),
    __bitinsert_u64(uint64_t, uint64_t, unsigned, unsigned);

// The device library.
extern "C" {
__device__ size_t __ockl_get_local_id(unsigned), __ockl_get_group_id(unsigned),
    __ockl_get_local_size(unsigned), __ockl_get_num_groups(unsigned),
    __ockl_get_global_size(unsigned);
__device__ unsigned __ockl_lane_u32(), __ockl_activelane_u32();
__device__ bool __ockl_wfall_i32(int), __ockl_wfany_i32(int);
__device__ int __ockl_wgred_add_i32(int), __ockl_wgred_and_i32(int),
    __ockl_wgred_or_i32(int);
}

// Where HIP's names are not CUDA's with another prefix.
typedef hipDeviceProp hipDeviceProp_t;
typedef hipDeviceAttr hipDeviceAttribute_t;
typedef hipFuncCache hipFuncCache_t;
typedef hipLimit hipLimit_t;
typedef hipPointerAttributes hipPointerAttribute_t;
typedef hipUUID_t hipUUID;
typedef int hipDevice_t;
typedef void *hipDeviceptr_t;
typedef struct hipCtx_st *hipCtx_t;
typedef struct hipModule_st *hipModule_t;
enum hipDataType {
  HIP_R_32F,
  HIP_R_64F,
  HIP_R_16F,
  HIP_R_16BF,
  HIP_R_8I,
  HIP_R_32I,
  HIP_C_32F,
  HIP_C_64F
};
enum {
  hipHostMallocDefault,
  hipHostMallocCoherent,
  hipHostMallocMapped,
  hipHostMallocNonCoherent,
  hipHostMallocPortable,
  hipHostMallocWriteCombined
};
hipError_t hipDeviceGet(...), hipDeviceGetName(...), hipDeviceGetUuid(...),
    hipExtMallocWithFlags(...), hipHostFree(...), hipHostMalloc(...),
    hipInit(...), hipMemcpyDtoD(...), hipMemcpyDtoH(...), hipMemcpyHtoD(...),
    hipMemcpyWithStream(...), hipModuleGetFunction(...),
    hipModuleLaunchKernel(...), hipModuleLoad(...), hipModuleLoadData(...),
    hipModuleUnload(...);
