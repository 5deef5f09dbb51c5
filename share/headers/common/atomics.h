// Atomic functions. They are overloads and not templates, so that arguments
// convert as they do in the toolkit.
#pragma once

#define __SYNCLINT_ATOMIC(name, T, ...)                                        \
  __device__ T name(T *, __VA_ARGS__), name##_block(T *, __VA_ARGS__),         \
      name##_system(T *, __VA_ARGS__);
#define __SYNCLINT_ORDERED_ATOMICS(T)                                          \
  __SYNCLINT_ATOMIC(atomicMin, T, T)                                           \
  __SYNCLINT_ATOMIC(atomicMax, T, T)
#define __SYNCLINT_BIT_ATOMICS(T)                                              \
  __SYNCLINT_ORDERED_ATOMICS(T)                                                \
  __SYNCLINT_ATOMIC(atomicAnd, T, T)                                           \
  __SYNCLINT_ATOMIC(atomicOr, T, T)                                            \
  __SYNCLINT_ATOMIC(atomicXor, T, T)
#define __SYNCLINT_INTEGER_ATOMICS(T)                                          \
  __SYNCLINT_BIT_ATOMICS(T)                                                    \
  __SYNCLINT_ATOMIC(atomicAdd, T, T)                                           \
  __SYNCLINT_ATOMIC(atomicExch, T, T)                                          \
  __SYNCLINT_ATOMIC(atomicCAS, T, T, T)

// Users define the overloads that the toolkit lacks, so none may be added here.
__SYNCLINT_INTEGER_ATOMICS(int)
__SYNCLINT_INTEGER_ATOMICS(unsigned)
__SYNCLINT_INTEGER_ATOMICS(unsigned long long)
__SYNCLINT_BIT_ATOMICS(long long)
__SYNCLINT_ATOMIC(atomicSub, int, int)
__SYNCLINT_ATOMIC(atomicSub, unsigned, unsigned)
__SYNCLINT_ATOMIC(atomicInc, unsigned, unsigned)
__SYNCLINT_ATOMIC(atomicDec, unsigned, unsigned)
__SYNCLINT_ATOMIC(atomicAdd, float, float)
__SYNCLINT_ATOMIC(atomicExch, float, float)
#if defined(__HIP__) || __CUDA_ARCH__ >= 600
__SYNCLINT_ATOMIC(atomicAdd, double, double)
#endif
#if defined(__HIP__) || __CUDA_ARCH__ >= 700
__SYNCLINT_ATOMIC(atomicCAS, unsigned short, unsigned short, unsigned short)
#endif
#if __CUDA_ARCH__ >= 900
__SYNCLINT_ATOMIC(atomicAdd, float2, float2)
__SYNCLINT_ATOMIC(atomicAdd, float4, float4)
#endif

#ifdef __HIP__
__SYNCLINT_INTEGER_ATOMICS(unsigned long)
__SYNCLINT_ORDERED_ATOMICS(float)
__SYNCLINT_ORDERED_ATOMICS(double)
__SYNCLINT_ATOMIC(atomicSub, unsigned long, unsigned long)
__SYNCLINT_ATOMIC(atomicSub, unsigned long long, unsigned long long)
__SYNCLINT_ATOMIC(atomicSub, float, float)
__SYNCLINT_ATOMIC(atomicSub, double, double)
__SYNCLINT_ATOMIC(atomicExch, double, double)
__SYNCLINT_ATOMIC(atomicCAS, float, float, float)
__SYNCLINT_ATOMIC(atomicCAS, double, double, double)
#define __SYNCLINT_FLOAT_ATOMIC(name)                                          \
  __device__ float unsafeAtomic##name(float *, float),                         \
      safeAtomic##name(float *, float);                                        \
  __device__ double unsafeAtomic##name(double *, double),                      \
      safeAtomic##name(double *, double);
__SYNCLINT_FLOAT_ATOMIC(Add)
__SYNCLINT_FLOAT_ATOMIC(Max)
__SYNCLINT_FLOAT_ATOMIC(Min)
__device__ void atomicAddNoRet(float *, float);
#endif
