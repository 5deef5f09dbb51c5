// The complex numbers that CuPy brings for its kernels.
#pragma once

namespace thrust {

template <class T> struct alignas(2 * sizeof(T)) complex {
  typedef T value_type;

  complex() = default;
  __SYNCLINT_BOTH complex(T Re, T Im = T()) : Re(Re), Im(Im) {}
  template <class U>
  __SYNCLINT_BOTH complex(const complex<U> &Z) : Re(Z.real()), Im(Z.imag()) {}

  __SYNCLINT_BOTH T real() const { return Re; }
  __SYNCLINT_BOTH T imag() const { return Im; }
  __SYNCLINT_BOTH void real(T Part) { Re = Part; }
  __SYNCLINT_BOTH void imag(T Part) { Im = Part; }

#define __SYNCLINT_OPERATOR(op, re, im)                                        \
  friend __SYNCLINT_BOTH complex operator op(complex A, complex B) {           \
    return complex(re, im);                                                    \
  }                                                                            \
  __SYNCLINT_BOTH complex &operator op## = (complex B) {                       \
    return *this = *this op B;                                                 \
  }
  __SYNCLINT_OPERATOR(+, A.Re + B.Re, A.Im + B.Im)
  __SYNCLINT_OPERATOR(-, A.Re - B.Re, A.Im - B.Im)
  __SYNCLINT_OPERATOR(*, A.Re *B.Re - A.Im * B.Im, A.Re *B.Im + A.Im * B.Re)
  __SYNCLINT_OPERATOR(/, (A.Re * B.Re + A.Im * B.Im) / norm(B),
                      (A.Im * B.Re - A.Re * B.Im) / norm(B))
#undef __SYNCLINT_OPERATOR

  friend __SYNCLINT_BOTH complex operator+(complex Z) { return Z; }
  friend __SYNCLINT_BOTH complex operator-(complex Z) { return {-Z.Re, -Z.Im}; }
  friend __SYNCLINT_BOTH bool operator==(complex A, complex B) {
    return A.Re == B.Re && A.Im == B.Im;
  }
  friend __SYNCLINT_BOTH bool operator!=(complex A, complex B) {
    return !(A == B);
  }

private:
  T Re, Im;
};

template <class T> __SYNCLINT_BOTH complex<T> polar(T, T = T());
template <class T, class U> __SYNCLINT_BOTH complex<T> pow(complex<T>, U);
template <class T> __SYNCLINT_BOTH complex<T> min(complex<T>, complex<T>);
template <class T> __SYNCLINT_BOTH complex<T> max(complex<T>, complex<T>);

#define __SYNCLINT_UNARY(result, name)                                         \
  template <class T> __SYNCLINT_BOTH result name(complex<T>);
__SYNCLINT_UNARY(T, abs)
__SYNCLINT_UNARY(T, arg)
__SYNCLINT_UNARY(T, imag)
__SYNCLINT_UNARY(T, norm)
__SYNCLINT_UNARY(T, real)
__SYNCLINT_UNARY(bool, isfinite)
__SYNCLINT_UNARY(bool, isinf)
__SYNCLINT_UNARY(bool, isnan)
__SYNCLINT_UNARY(complex<T>, acos)
__SYNCLINT_UNARY(complex<T>, acosh)
__SYNCLINT_UNARY(complex<T>, asin)
__SYNCLINT_UNARY(complex<T>, asinh)
__SYNCLINT_UNARY(complex<T>, atan)
__SYNCLINT_UNARY(complex<T>, atanh)
__SYNCLINT_UNARY(complex<T>, conj)
__SYNCLINT_UNARY(complex<T>, cos)
__SYNCLINT_UNARY(complex<T>, cosh)
__SYNCLINT_UNARY(complex<T>, exp)
__SYNCLINT_UNARY(complex<T>, expm1)
__SYNCLINT_UNARY(complex<T>, log)
__SYNCLINT_UNARY(complex<T>, log10)
__SYNCLINT_UNARY(complex<T>, log1p)
__SYNCLINT_UNARY(complex<T>, log2)
__SYNCLINT_UNARY(complex<T>, proj)
__SYNCLINT_UNARY(complex<T>, rint)
__SYNCLINT_UNARY(complex<T>, sin)
__SYNCLINT_UNARY(complex<T>, sinh)
__SYNCLINT_UNARY(complex<T>, sqrt)
__SYNCLINT_UNARY(complex<T>, tan)
__SYNCLINT_UNARY(complex<T>, tanh)
#undef __SYNCLINT_UNARY

} // namespace thrust

using thrust::complex;
