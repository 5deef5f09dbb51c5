// What kernels use of the C and C++ libraries, on a machine that has neither.
#pragma once

#include <assert.h>
#include <float.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define M_E 2.7182818284590452354
#define M_PI 3.14159265358979323846
#define M_SQRT2 1.41421356237309504880

typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;
typedef long clock_t;

extern "C" {
void *malloc(size_t), *calloc(size_t, size_t);
void free(void *);
int printf(const char *, ...);
__attribute__((noreturn)) void exit(int);
}
template <class Real> __SYNCLINT_BOTH bool isfinite(Real);
template <class Real> __SYNCLINT_BOTH bool isinf(Real);
template <class Real> __SYNCLINT_BOTH bool isnan(Real);
__device__ float abs(float);
__device__ double abs(double);

namespace std {
using ::abs, ::ceil, ::cos, ::exp, ::fabs, ::floor, ::free, ::isfinite, ::isinf,
    ::isnan, ::log, ::malloc, ::max, ::memcpy, ::memset, ::min, ::pow, ::printf,
    ::sin, ::sqrt;
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::intptr_t, ::ptrdiff_t,
    ::size_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t, ::uintptr_t;
} // namespace std
