// cuComplex.h and hip_complex.h.
#pragma once

#define __SYNCLINT_COMPLEX(gpu, Type, Pair, T, S)                              \
  typedef Pair gpu##Type;                                                      \
  __SYNCLINT_BOTH Pair make_##gpu##Type(T, T), gpu##Conj##S(Pair),             \
      gpu##Cadd##S(Pair, Pair), gpu##Csub##S(Pair, Pair),                      \
      gpu##Cmul##S(Pair, Pair), gpu##Cdiv##S(Pair, Pair),                      \
      gpu##Cfma##S(Pair, Pair, Pair);                                          \
  __SYNCLINT_BOTH T gpu##Creal##S(Pair), gpu##Cimag##S(Pair),                  \
      gpu##Cabs##S(Pair);
#define __SYNCLINT_COMPLEX_TYPES(gpu)                                          \
  __SYNCLINT_COMPLEX(gpu, FloatComplex, float2, float, f)                      \
  __SYNCLINT_COMPLEX(gpu, DoubleComplex, double2, double, )                    \
  typedef float2 gpu##Complex;                                                 \
  __SYNCLINT_BOTH float2 make_##gpu##Complex(float, float),                    \
      gpu##ComplexDoubleToFloat(double2);                                      \
  __SYNCLINT_BOTH double2 gpu##ComplexFloatToDouble(float2);

#ifdef __HIP__
__SYNCLINT_COMPLEX_TYPES(hip)
#else
__SYNCLINT_COMPLEX_TYPES(cu)
#endif
