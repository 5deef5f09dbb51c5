// What nvcc provides before the first line of a file.
#pragma once
#pragma clang system_header

#include "base.h"

#define __NVCC__ 1
#define __CUDACC_VER_BUILD__ 0
#define __SYNCLINT_CUDA_VERSION                                                \
  (__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10)
#define __SYNCLINT_API(name) cuda##name
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1
#ifdef __CLANG_RDC__
#define __CUDACC_RDC__ 1
#endif

// The toolkit leaves out parts of itself unless it knows the compiler.
#define __NV_NO_HOST_COMPILER_CHECK 1
#define _ALLOW_UNSUPPORTED_LIBCPP 1
#define _CG_CLUSTER_INTRINSICS_AVAILABLE 1

// The toolkit's texture functions call this built-in.
template <class... Arguments>
__device__ void __nv_tex_surf_handler(const char *, Arguments...);

// The toolkit redeclares the C library in a way that only nvcc accepts. These
// are the guards of the headers that do so.
#define __COMMON_FUNCTIONS_H__
#define __MATH_FUNCTIONS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
// This one only defines, with nvcc's built-ins, what another declares.
#define __SM_70_RT_HPP__
#include <cuda_runtime.h>

#include "common/attributes.h"
#include "common/indices.h"
#include "common/legacy.h"
#include "cuda/nv_atomics.h"

// Clang needs no help to tell a lambda's execution space.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
