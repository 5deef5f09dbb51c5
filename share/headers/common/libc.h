// The part of the C library that device code may call, and CUDA's additions to
// it. These overload the host's functions, and come first so that the C++
// library's using-declarations bring them into namespace std.
#pragma once

#include <stddef.h>

// Declares the functions for one floating type. S is the suffix of its names.
#define __SYNCLINT_C_MATH(T, S)                                                \
  __device__ T acos##S(T), acosh##S(T), asin##S(T), asinh##S(T), atan##S(T),   \
      atanh##S(T), cbrt##S(T), ceil##S(T), cos##S(T), cosh##S(T), erf##S(T),   \
      erfc##S(T), exp##S(T), exp10##S(T), exp2##S(T), expm1##S(T), fabs##S(T), \
      floor##S(T), j0##S(T), j1##S(T), lgamma##S(T), log##S(T), log10##S(T),   \
      log1p##S(T), log2##S(T), logb##S(T), nearbyint##S(T), rint##S(T),        \
      round##S(T), sin##S(T), sinh##S(T), sqrt##S(T), tan##S(T), tanh##S(T),   \
      tgamma##S(T), trunc##S(T), y0##S(T), y1##S(T);                           \
  __device__ T atan2##S(T, T), copysign##S(T, T), fdim##S(T, T),               \
      fmax##S(T, T), fmin##S(T, T), fmod##S(T, T), hypot##S(T, T),             \
      nextafter##S(T, T), pow##S(T, T), remainder##S(T, T), fma##S(T, T, T);   \
  __device__ T frexp##S(T, int *), ldexp##S(T, int), scalbn##S(T, int),        \
      scalbln##S(T, long), modf##S(T, T *), remquo##S(T, T, int *),            \
      jn##S(int, T), yn##S(int, T), nan##S(const char *);                      \
  __device__ int ilogb##S(T);                                                  \
  __device__ long lrint##S(T), lround##S(T);                                   \
  __device__ long long llrint##S(T), llround##S(T);                            \
  __device__ void sincos##S(T, T *, T *);
__SYNCLINT_C_MATH(double, )
__SYNCLINT_C_MATH(float, f)

__device__ int abs(int);
__device__ long labs(long);
__device__ long long llabs(long long);
__device__ long clock();
__device__ void *memcpy(void *, const void *, size_t);
__device__ void *memset(void *, int, size_t);
extern "C" {
__device__ void *malloc(size_t);
__device__ void free(void *);
__device__ int printf(const char *, ...);
__device__ __attribute__((noreturn)) void
__assert_fail(const char *, const char *, unsigned, const char *);
#ifdef __HIP__
__device__ __attribute__((noreturn)) void abort();
#endif
}

// The C++ library's other overloads are constexpr, and so exist on the device.
namespace std {
__device__ long abs(long);
__device__ long long abs(long long);
__device__ float frexp(float, int *);
__device__ float modf(float, float *);
__device__ float remquo(float, float, int *);
} // namespace std

#include <assert.h>
#if __has_include(<new>) && __has_include(<time.h>) && __has_include(<utility>)
#include <climits>
#include <cmath>
#include <cstdlib>
#include <ctype.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#else
#define __SYNCLINT_FREESTANDING
#endif

// Functions that only newer C libraries have. The host's are templates, so that
// the library's own win where it has them.
#define __SYNCLINT_RECENT_MATH(name)                                           \
  __device__ double name(double);                                              \
  __device__ float name(float), name##f(float);                                \
  template <class = void> double name(double);                                 \
  template <class = void> float name(float);                                   \
  template <class = void> float name##f(float);
__SYNCLINT_RECENT_MATH(rsqrt)
__SYNCLINT_RECENT_MATH(sinpi)
__SYNCLINT_RECENT_MATH(cospi)

#define __SYNCLINT_CUDA_MATH(T, S)                                             \
  __SYNCLINT_BOTH T cyl_bessel_i0##S(T), cyl_bessel_i1##S(T), erfcinv##S(T),   \
      erfcx##S(T), erfinv##S(T), normcdf##S(T), normcdfinv##S(T), rcbrt##S(T); \
  __SYNCLINT_BOTH void sincospi##S(T, T *, T *);
__SYNCLINT_CUDA_MATH(double, )
__SYNCLINT_CUDA_MATH(float, )
__SYNCLINT_CUDA_MATH(float, f)

#define __SYNCLINT_NORMS(T, S)                                                 \
  __device__ T norm##S(int, const T *), rnorm##S(int, const T *),              \
      norm3d##S(T, T, T), rnorm3d##S(T, T, T), norm4d##S(T, T, T, T),          \
      rnorm4d##S(T, T, T, T), rhypot##S(T, T);
__SYNCLINT_NORMS(double, )
__SYNCLINT_NORMS(float, f)

__SYNCLINT_BOTH void sincos(float, float *, float *);
__SYNCLINT_BOTH float exp10(float);
__device__ int __isnan(double), __isnanf(float), __isinf(double),
    __isinff(float), __finite(double), __finitef(float), __signbit(double),
    __signbitf(float);

#define __SYNCLINT_MIN_MAX(R, A, B) __SYNCLINT_BOTH R min(A, B), max(A, B);
#define __SYNCLINT_MIN_MAX_MIXED(Wide, Narrow)                                 \
  __SYNCLINT_MIN_MAX(Wide, Wide, Wide)                                         \
  __SYNCLINT_MIN_MAX(Wide, Wide, Narrow)                                       \
  __SYNCLINT_MIN_MAX(Wide, Narrow, Wide)                                       \
  __SYNCLINT_MIN_MAX(Narrow, Narrow, Narrow)
__SYNCLINT_MIN_MAX_MIXED(unsigned, int)
__SYNCLINT_MIN_MAX_MIXED(unsigned long, long)
__SYNCLINT_MIN_MAX_MIXED(unsigned long long, long long)
__SYNCLINT_MIN_MAX_MIXED(double, float)
__SYNCLINT_BOTH unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
__SYNCLINT_BOTH long long llmin(long long, long long),
    llmax(long long, long long);
__SYNCLINT_BOTH unsigned long long ullmin(unsigned long long,
                                          unsigned long long),
    ullmax(unsigned long long, unsigned long long);

#ifdef __SYNCLINT_FREESTANDING
#include "../libraries/freestanding.h"
#endif
