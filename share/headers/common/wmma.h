// Warp matrix functions: mma.h and rocWMMA.
#pragma once

#include "vendor_types.h"

#ifdef __HIP__
namespace rocwmma {
using float16_t = _Float16;
using float32_t = float;
using bfloat16_t = hip_bfloat16;
#else
namespace nvcuda {
namespace wmma {
#endif

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}
namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

template <class Element> struct __storage {
  using type = Element;
};
template <> struct __storage<precision::tf32> : __storage<float> {};
template <>
struct __storage<experimental::precision::u4> : __storage<unsigned> {};
template <> struct __storage<experimental::precision::s4> : __storage<int> {};
template <>
struct __storage<experimental::precision::b1> : __storage<unsigned> {};

template <class Use, int m, int n, int k, class Element, class Layout = void>
struct fragment {
  using element_type = typename __storage<Element>::type;
  using storage_element_type = element_type;
  enum {
    num_elements = __is_same(Use, accumulator) ? m * n / warpSize : 16,
    num_storage_elements = num_elements
  };
  element_type x[num_elements];
};

template <class Fragment, class Value>
__device__ void fill_fragment(Fragment &f, const Value &in);
template <class Fragment>
__device__ void load_matrix_sync(Fragment &a, const void *p, unsigned ldm);
template <class Fragment>
__device__ void load_matrix_sync(Fragment &a, const void *p, unsigned ldm,
                                 layout_t layout);
template <class Fragment>
__device__ void store_matrix_sync(void *p, const Fragment &a, unsigned ldm,
                                  layout_t layout = mem_row_major);
template <class D, class A, class B, class C>
__device__ void mma_sync(D &d, const A &a, const B &b, const C &c,
                         bool satf = false);
template <class D, class A, class B, class C, class... Operations>
__device__ void bmma_sync(D &d, const A &a, const B &b, const C &c,
                          Operations...);
__device__ float __float_to_tf32(float);

#ifdef __HIP__
__device__ inline void synchronize_workgroup() { __syncthreads(); }
} // namespace rocwmma
#else
} // namespace wmma
} // namespace nvcuda
#endif
