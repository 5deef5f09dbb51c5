// PyTorch's number types, and the macros that dispatch on them.
#pragma once

#include "../../common/vendor_types.h"
#include <complex>
#include <cstdint>
#include <limits>
#include <type_traits>

#define C10_HOST __host__
#define C10_DEVICE __device__
#define C10_HOST_DEVICE __host__ __device__
#define C10_ALWAYS_INLINE inline
#define C10_NOINLINE
#define C10_UNUSED
#define C10_API
#define TORCH_API
#define TORCH_CUDA_CPP_API
#define TORCH_CUDA_CU_API
#define C10_RESTRICT __restrict__
#define C10_LIKELY(...) (__VA_ARGS__)
#define C10_UNLIKELY(...) (__VA_ARGS__)
#define C10_WARP_SIZE warpSize
#define C10_LAUNCH_BOUNDS_0
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(threads, blocks)
#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 6
#define TORCH_VERSION_PATCH 0

// Calls X(enumerator, C++ type, the enumerator's other name).
#define __SYNCLINT_SCALAR_TYPES(X)                                             \
  X(Byte, uint8_t, UInt8)                                                      \
  X(Char, int8_t, Int8)                                                        \
  X(Short, int16_t, Int16)                                                     \
  X(Int, int, Int32)                                                           \
  X(Long, int64_t, Int64)                                                      \
  X(Half, c10::Half, Float16)                                                  \
  X(Float, float, Float32)                                                     \
  X(Double, double, Float64)                                                   \
  X(ComplexHalf, c10::complex<c10::Half>, Complex32)                           \
  X(ComplexFloat, c10::complex<float>, Complex64)                              \
  X(ComplexDouble, c10::complex<double>, Complex128)                           \
  X(Bool, bool, Bit)                                                           \
  X(BFloat16, c10::BFloat16, BF16)                                             \
  X(Float8_e5m2, c10::Float8_e5m2, E5M2)                                       \
  X(Float8_e4m3fn, c10::Float8_e4m3fn, E4M3)                                   \
  X(Float8_e4m3fnuz, c10::Float8_e4m3fnuz, E4M3Fnuz)                           \
  X(UInt16, uint16_t, U16)                                                     \
  X(UInt32, uint32_t, U32)                                                     \
  X(UInt64, uint64_t, U64)

namespace c10 {

[[noreturn]] void __fail();

#define __SYNCLINT_NARROW_SCALAR(name, Bits, ...)                              \
  struct name {                                                                \
    Bits x;                                                                    \
    struct from_bits_t {};                                                     \
    static constexpr from_bits_t from_bits() { return {}; }                    \
    name() = default;                                                          \
    constexpr name(Bits bits, from_bits_t) : x(bits) {}                        \
    C10_HOST_DEVICE name(float);                                               \
    C10_HOST_DEVICE operator float() const;                                    \
    C10_HOST_DEVICE name operator-() const;                                    \
    C10_HOST_DEVICE name &operator+=(name), &operator-=(name),                 \
        &operator*=(name), &operator/=(name);                                  \
    __VA_ARGS__                                                                \
  };                                                                           \
  template <> struct __Narrow<name> {                                          \
    using Type = name;                                                         \
  };

// Arithmetic keeps a narrow type unless the other operand is a wider float.
template <class> struct __Narrow {};
template <class A, class B>
using __NarrowResult = typename __Narrow<std::conditional_t<
    std::is_integral<A>::value, B,
    std::conditional_t<std::is_integral<B>::value || std::is_same<A, B>::value,
                       A, void>>>::Type;
#define __SYNCLINT_NARROW_OPERATION(Result, op)                                \
  template <class A, class B, class Narrow = __NarrowResult<A, B>>             \
  C10_HOST_DEVICE Result operator op(const A &, const B &)
__SYNCLINT_NARROW_OPERATION(Narrow, +);
__SYNCLINT_NARROW_OPERATION(Narrow, -);
__SYNCLINT_NARROW_OPERATION(Narrow, *);
__SYNCLINT_NARROW_OPERATION(Narrow, /);
__SYNCLINT_NARROW_OPERATION(bool, ==);
__SYNCLINT_NARROW_OPERATION(bool, !=);
__SYNCLINT_NARROW_OPERATION(bool, <);
__SYNCLINT_NARROW_OPERATION(bool, >);
__SYNCLINT_NARROW_OPERATION(bool, <=);
__SYNCLINT_NARROW_OPERATION(bool, >=);

__SYNCLINT_NARROW_SCALAR(Half, uint16_t, C10_HOST_DEVICE Half(const __half &);
                         C10_HOST_DEVICE operator __half() const;)
#ifdef __HIP__
__SYNCLINT_NARROW_SCALAR(BFloat16, uint16_t, )
#else
__SYNCLINT_NARROW_SCALAR(BFloat16, uint16_t,
                         C10_HOST_DEVICE BFloat16(const __nv_bfloat16 &);
                         C10_HOST_DEVICE explicit operator __nv_bfloat16()
                             const;)
#endif
__SYNCLINT_NARROW_SCALAR(Float8_e5m2, uint8_t, )
__SYNCLINT_NARROW_SCALAR(Float8_e4m3fn, uint8_t, )
__SYNCLINT_NARROW_SCALAR(Float8_e4m3fnuz, uint8_t, )

template <class Real> struct alignas(2 * sizeof(Real)) complex {
  using value_type = Real;
  Real real_ = Real(0), imag_ = Real(0);
  constexpr complex() = default;
  constexpr complex(const Real &re, const Real &im = Real())
      : real_(re), imag_(im) {}
  template <class Other> C10_HOST_DEVICE complex(const complex<Other> &);
  constexpr Real real() const { return real_; }
  constexpr Real imag() const { return imag_; }
  C10_HOST_DEVICE void real(Real), imag(Real);
  C10_HOST_DEVICE complex operator-() const;
  C10_HOST_DEVICE bool operator==(complex) const, operator!=(complex) const;
};
#define __SYNCLINT_COMPLEX_OPERATION(op)                                       \
  template <class Real, class Other>                                           \
  C10_HOST_DEVICE complex<Real> operator op(const complex<Real> &,             \
                                            const Other &);                    \
  template <class Real>                                                        \
  C10_HOST_DEVICE complex<Real> operator op(                                   \
      const typename complex<Real>::value_type &, const complex<Real> &);      \
  template <class Real, class Other>                                           \
  C10_HOST_DEVICE complex<Real> &operator op## =                               \
      (complex<Real> &, const Other &);
__SYNCLINT_COMPLEX_OPERATION(+)
__SYNCLINT_COMPLEX_OPERATION(-)
__SYNCLINT_COMPLEX_OPERATION(*)
__SYNCLINT_COMPLEX_OPERATION(/)

#define _X(name, Type, other) name,
enum class ScalarType : int8_t { __SYNCLINT_SCALAR_TYPES(_X) Undefined };
#undef _X

template <class Scalar> struct CppTypeToScalarType;
namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType Kind>
using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<Kind>::type;
} // namespace impl
#define _X(name, Type, other)                                                  \
  constexpr ScalarType k##name = ScalarType::name, k##other = k##name;         \
  template <>                                                                  \
  struct CppTypeToScalarType<Type>                                             \
      : std::integral_constant<ScalarType, k##name> {};                        \
  template <> struct impl::ScalarTypeToCPPType<k##name> {                      \
    using type = Type;                                                         \
  };
__SYNCLINT_SCALAR_TYPES(_X)
#undef _X

template <class Scalar>
using opmath_type =
    std::conditional_t<std::is_class<Scalar>::value && sizeof(Scalar) <= 2,
                       float, Scalar>;
template <class Scalar, bool IsCuda = true>
using acc_type = std::conditional_t<std::is_integral<Scalar>::value, int64_t,
                                    opmath_type<Scalar>>;

} // namespace c10

namespace at {
using namespace c10;
}

namespace std {
template <> struct numeric_limits<c10::Half> : numeric_limits<float> {};
template <> struct numeric_limits<c10::BFloat16> : numeric_limits<float> {};
template <>
struct numeric_limits<c10::Float8_e4m3fn> : numeric_limits<float> {};
template <class Real> C10_HOST_DEVICE Real abs(const c10::complex<Real> &);
template <class Real>
C10_HOST_DEVICE c10::complex<Real> conj(const c10::complex<Real> &);
template <class Real>
C10_HOST_DEVICE c10::complex<Real> exp(const c10::complex<Real> &);
} // namespace std

// Each case compiles the body once, for one type.
#define AT_PRIVATE_CASE_TYPE_USING_HINT(kind, alias, ...)                      \
  case kind: {                                                                 \
    using alias = c10::impl::ScalarTypeToCPPTypeT<kind>;                       \
    return __VA_ARGS__();                                                      \
  }
#define AT_DISPATCH_CASE(kind, ...)                                            \
  AT_PRIVATE_CASE_TYPE_USING_HINT(kind, scalar_t, __VA_ARGS__)
#define AT_DISPATCH_SWITCH(type, name, ...)                                    \
  [&] {                                                                        \
    switch (c10::ScalarType(type)) {                                           \
      __VA_ARGS__                                                              \
    default:                                                                   \
      c10::__fail();                                                           \
    }                                                                          \
  }()

#define AT_DISPATCH_CASE_FLOATING_TYPES(...)                                   \
  AT_DISPATCH_CASE(c10::kDouble, __VA_ARGS__)                                  \
  AT_DISPATCH_CASE(c10::kFloat, __VA_ARGS__)
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...)                           \
  AT_DISPATCH_CASE(c10::kHalf, __VA_ARGS__)                                    \
  AT_DISPATCH_CASE(c10::kBFloat16, __VA_ARGS__)
#define AT_DISPATCH_CASE_COMPLEX_TYPES(...)                                    \
  AT_DISPATCH_CASE(c10::kComplexDouble, __VA_ARGS__)                           \
  AT_DISPATCH_CASE(c10::kComplexFloat, __VA_ARGS__)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...)                                   \
  AT_DISPATCH_CASE(c10::kByte, __VA_ARGS__)                                    \
  AT_DISPATCH_CASE(c10::kChar, __VA_ARGS__)                                    \
  AT_DISPATCH_CASE(c10::kShort, __VA_ARGS__)                                   \
  AT_DISPATCH_CASE(c10::kInt, __VA_ARGS__)                                     \
  AT_DISPATCH_CASE(c10::kLong, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES(...)                                        \
  AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__)                                 \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...)                       \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                 \
  AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...)                            \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__)                                      \
  AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)

// A family of types and up to three more.
#define __SYNCLINT_DISPATCH0(family, type, name, ...)                          \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_##family(__VA_ARGS__))
#define __SYNCLINT_DISPATCH1(family, a, type, name, ...)                       \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_##family(__VA_ARGS__)                    \
                         AT_DISPATCH_CASE(a, __VA_ARGS__))
#define __SYNCLINT_DISPATCH2(family, a, b, type, name, ...)                    \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_##family(__VA_ARGS__)                    \
                         AT_DISPATCH_CASE(a, __VA_ARGS__)                      \
                             AT_DISPATCH_CASE(b, __VA_ARGS__))
#define __SYNCLINT_DISPATCH3(family, a, b, c, type, name, ...)                 \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_##family(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)  \
          AT_DISPATCH_CASE(b, __VA_ARGS__) AT_DISPATCH_CASE(c, __VA_ARGS__))

#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(...)                               \
  __SYNCLINT_DISPATCH1(FLOATING_TYPES, c10::kHalf, __VA_ARGS__)
#define AT_DISPATCH_INDEX_TYPES(type, name, ...)                               \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_PRIVATE_CASE_TYPE_USING_HINT(c10::kInt, index_t, __VA_ARGS__)         \
          AT_PRIVATE_CASE_TYPE_USING_HINT(c10::kLong, index_t, __VA_ARGS__))
#define AT_DISPATCH_COMPLEX_TYPES(...)                                         \
  __SYNCLINT_DISPATCH0(COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(...)                                \
  __SYNCLINT_DISPATCH0(REDUCED_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES(...)                                        \
  __SYNCLINT_DISPATCH0(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND(...)                                    \
  __SYNCLINT_DISPATCH1(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(...)                                   \
  __SYNCLINT_DISPATCH2(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(...)                                   \
  __SYNCLINT_DISPATCH3(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(...)                                        \
  __SYNCLINT_DISPATCH0(INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(...)                                    \
  __SYNCLINT_DISPATCH1(INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND2(...)                                   \
  __SYNCLINT_DISPATCH2(INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND3(...)                                   \
  __SYNCLINT_DISPATCH3(INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES(...) __SYNCLINT_DISPATCH0(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(...)                                         \
  __SYNCLINT_DISPATCH1(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(...)                                        \
  __SYNCLINT_DISPATCH2(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(...)                                        \
  __SYNCLINT_DISPATCH3(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(...)                            \
  __SYNCLINT_DISPATCH0(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(...)                       \
  __SYNCLINT_DISPATCH1(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(...)                       \
  __SYNCLINT_DISPATCH2(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(...)                       \
  __SYNCLINT_DISPATCH3(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX(...)                                 \
  __SYNCLINT_DISPATCH0(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(...)                             \
  __SYNCLINT_DISPATCH1(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(...)                            \
  __SYNCLINT_DISPATCH2(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(...)                            \
  __SYNCLINT_DISPATCH3(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
