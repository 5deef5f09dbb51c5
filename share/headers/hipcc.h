// What hipcc provides before the first line of a file. The runtime is here too,
// since headers and kernels for hipRTC use it without including it.
#pragma once
#pragma clang system_header

#include "base.h"

#define __HIP_PLATFORM_AMD__ 1
#define __HIP_PLATFORM_HCC__ 1
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 4
#define HIP_VERSION_PATCH 0
#define HIP_VERSION 60400000
#define __SYNCLINT_API(name) hip##name

#include "hip/hip/hip_runtime.h"
