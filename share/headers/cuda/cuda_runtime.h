// The CUDA runtime, for a machine with no toolkit.
// Some of this header's aliases are missing from newer toolkits, so it may be
// reached after the real one.
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

// Programs test the toolkit's include guards to see what they may use.
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__
#define CUDART_VERSION __SYNCLINT_CUDA_VERSION
#define __SYNCLINT_NO_TOOLKIT
#define CUDARTAPI
#define CUDART_CB
#define cudaStreamDefault 0

#include "../common/vector_types.h"

#include "../common/indices.h"

#include "../common/atomics.h"
#include "../common/intrinsics.h"
#include "../common/runtime_api.h"
#include "../common/textures.h"
#include "../common/warp.h"

__device__ void cudaGridDependencySynchronize(),
    cudaTriggerProgrammaticLaunchCompletion();

enum cudaDataType_t {
  CUDA_R_32F,
  CUDA_R_64F,
  CUDA_R_16F,
  CUDA_R_16BF,
  CUDA_R_8I,
  CUDA_R_8U,
  CUDA_R_32I,
  CUDA_R_8F_E4M3,
  CUDA_R_8F_E5M2,
  CUDA_C_16F,
  CUDA_C_32F,
  CUDA_C_64F
};
typedef cudaDataType_t cudaDataType;

#endif
