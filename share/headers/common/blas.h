// The types of cuBLAS and hipBLAS, which many classes that launch kernels hold,
// and their commonest functions.
#pragma once

#include "vendor_types.h"

#ifdef __HIP__
#define _N(name) hipblas##name
#define _C(name) HIPBLAS_##name
#else
#define _N(name) cublas##name
#define _C(name) CUBLAS_##name
#endif

typedef struct _N(Context) * _N(Handle_t);
typedef struct _N(LtContext) * _N(LtHandle_t);
enum _N(Status_t) {
  _C(STATUS_SUCCESS),
  _C(STATUS_NOT_INITIALIZED),
  _C(STATUS_ALLOC_FAILED),
  _C(STATUS_INVALID_VALUE),
  _C(STATUS_ARCH_MISMATCH),
  _C(STATUS_MAPPING_ERROR),
  _C(STATUS_EXECUTION_FAILED),
  _C(STATUS_INTERNAL_ERROR),
  _C(STATUS_NOT_SUPPORTED),
  _C(STATUS_LICENSE_ERROR)
};
enum _N(Operation_t) { _C(OP_N), _C(OP_T), _C(OP_C) };
enum _N(FillMode_t) {
  _C(FILL_MODE_LOWER),
  _C(FILL_MODE_UPPER),
  _C(FILL_MODE_FULL)
};
enum _N(SideMode_t) { _C(SIDE_LEFT), _C(SIDE_RIGHT) };
enum _N(DiagType_t) { _C(DIAG_NON_UNIT), _C(DIAG_UNIT) };
enum _N(PointerMode_t) { _C(POINTER_MODE_HOST), _C(POINTER_MODE_DEVICE) };
enum _N(Math_t) {
  _C(DEFAULT_MATH),
  _C(TENSOR_OP_MATH),
  _C(TF32_TENSOR_OP_MATH),
  _C(MATH_DISALLOW_REDUCED_PRECISION_REDUCTION)
};
enum _N(GemmAlgo_t) { _C(GEMM_DEFAULT), _C(GEMM_DEFAULT_TENSOR_OP) };
enum _N(ComputeType_t) {
  _C(COMPUTE_16F),
  _C(COMPUTE_32F),
  _C(COMPUTE_32F_FAST_16F),
  _C(COMPUTE_32F_FAST_16BF),
  _C(COMPUTE_32F_FAST_TF32),
  _C(COMPUTE_32I),
  _C(COMPUTE_64F)
};

const char *_N(GetStatusString)(_N(Status_t));
_N(Status_t)
_N(Create)(...), _N(Destroy)(...), _N(GemmBatchedEx)(...), _N(GemmEx)(...),
    _N(GemmStridedBatchedEx)(...), _N(GetMatrix)(...), _N(GetStream)(...),
    _N(GetVector)(...), _N(LtCreate)(...), _N(LtDestroy)(...),
    _N(SetMathMode)(...), _N(SetMatrix)(...), _N(SetPointerMode)(...),
    _N(SetStream)(...), _N(SetVector)(...), _N(SetWorkspace)(...),
    _N(SgemmEx)(...);
#define _ROUTINES(T)                                                           \
  _N(Status_t)                                                                 \
  _N(T##asum)(...), _N(T##axpy)(...), _N(T##copy)(...), _N(T##dot)(...),       \
      _N(T##geam)(...), _N(T##gemm)(...), _N(T##gemmBatched)(...),             \
      _N(T##gemmStridedBatched)(...), _N(T##gemv)(...), _N(T##ger)(...),       \
      _N(T##nrm2)(...), _N(T##scal)(...), _N(T##syrk)(...), _N(T##trsm)(...),  \
      _N(T##trsmBatched)(...);
_ROUTINES(H)
_ROUTINES(S)
_ROUTINES(D)
_ROUTINES(C)
_ROUTINES(Z)

#undef _ROUTINES
#undef _C
#undef _N
