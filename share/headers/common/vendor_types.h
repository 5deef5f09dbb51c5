// The number types that libraries build on: the toolkit's, if there is one.
#pragma once

#ifdef __HIP__
#include <hip/hip_bf16.h>
#include <hip/hip_complex.h>
#else
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif
