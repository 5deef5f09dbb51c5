// Floating point of eight bits and fewer.
#pragma once

#include "vendor_types.h"

#ifdef __HIP__
#define _N(name) __hip_##name
#define _C(name) __HIP_##name
#else
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__
#define _N(name) __nv_##name
#define _C(name) __NV_##name
#endif

typedef unsigned char _N(fp8_storage_t), _N(fp4_storage_t), _N(fp4x2_storage_t);
typedef unsigned short _N(fp8x2_storage_t), _N(fp4x4_storage_t);
typedef unsigned _N(fp8x4_storage_t);
enum _N(saturation_t) { _C(NOSAT), _C(SATFINITE) };
enum _N(fp8_interpretation_t) {
  _C(E4M3),
  _C(E5M2),
  _C(E4M3_FNUZ),
  _C(E5M2_FNUZ),
  _C(E2M1)
};

#define _TYPE(name, Storage)                                                   \
  struct _N(name) {                                                            \
    Storage __x;                                                               \
    _N(name)() = default;                                                      \
    template <class... From> __SYNCLINT_BOTH explicit _N(name)(From...);       \
    template <class To> __SYNCLINT_BOTH explicit operator To() const;          \
  };
#define _FORMAT(bits, format)                                                  \
  _TYPE(bits##_##format, _N(bits##_storage_t))                                 \
  _TYPE(bits##x2_##format, _N(bits##x2_storage_t))                             \
  _TYPE(bits##x4_##format, _N(bits##x4_storage_t))
_FORMAT(fp8, e4m3)
_FORMAT(fp8, e5m2)
_FORMAT(fp8, e8m0)
_FORMAT(fp8, e4m3_fnuz)
_FORMAT(fp8, e5m2_fnuz)
_FORMAT(fp4, e2m1)

__SYNCLINT_BOTH unsigned char _N(cvt_float_to_fp8)(...),
    _N(cvt_double_to_fp8)(...), _N(cvt_halfraw_to_fp8)(...),
    _N(cvt_bfloat16raw_to_fp8)(...), _N(cvt_float_to_e8m0)(...),
    _N(cvt_float_to_fp4)(...), _N(cvt_float2_to_fp4x2)(...);
__SYNCLINT_BOTH unsigned short _N(cvt_float2_to_fp8x2)(...),
    _N(cvt_halfraw2_to_fp8x2)(...), _N(cvt_bfloat16raw2_to_fp8x2)(...);
__SYNCLINT_BOTH __half_raw _N(cvt_fp8_to_halfraw)(...),
    _N(cvt_fp4_to_halfraw)(...);
__SYNCLINT_BOTH __half2_raw _N(cvt_fp8x2_to_halfraw2)(...),
    _N(cvt_fp4x2_to_halfraw2)(...);
__SYNCLINT_BOTH _N(bfloat16_raw) _N(cvt_e8m0_to_bf16raw)(...);

#undef _FORMAT
#undef _TYPE
#undef _C
#undef _N
