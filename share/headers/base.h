// The start of nvcc.h and hipcc.h, which is the same for every architecture.
#pragma once
#pragma clang system_header

#ifdef __HIP__
#define __HIPCC__ 1
#else
#define __CUDACC__ 1
#endif

#include "common/attributes.h"
#include "common/libc.h"
