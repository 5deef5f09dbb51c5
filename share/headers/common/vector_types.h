// Vector types. HIP's have constructors and arithmetic, and CUDA's are plain.
#pragma once

#ifdef __HIP__

template <class Element, unsigned Rank> struct HIP_vector_base;
template <class Element> struct HIP_vector_base<Element, 1> {
  Element x;
};
template <class Element> struct HIP_vector_base<Element, 2> {
  Element x, y;
};
template <class Element> struct HIP_vector_base<Element, 3> {
  Element x, y, z;
};
template <class Element> struct HIP_vector_base<Element, 4> {
  Element x, y, z, w;
};

template <class Element, unsigned Rank>
struct HIP_vector_type : HIP_vector_base<Element, Rank> {
  using value_type = Element;
  HIP_vector_type() = default;
  template <class... Values,
            class = decltype(HIP_vector_base<Element, Rank>{
                static_cast<Element>(*static_cast<Values *>(nullptr))...})>
  constexpr HIP_vector_type(Values... values)
      : HIP_vector_base<Element, Rank>{static_cast<Element>(values)...} {}
  template <class Other>
  __SYNCLINT_BOTH explicit HIP_vector_type(HIP_vector_type<Other, Rank>);

  __SYNCLINT_BOTH Element &operator[](size_t);
  __SYNCLINT_BOTH const Element &operator[](size_t) const;
  __SYNCLINT_BOTH HIP_vector_type operator-() const, operator~() const;
  __SYNCLINT_BOTH bool operator==(const HIP_vector_type &) const,
  operator!=(const HIP_vector_type &) const;
};

// Templates, so that the overloads that users write for one type win.
#define __SYNCLINT_VECTOR_OPERATOR(op)                                         \
  template <class Element, unsigned Rank, class Other>                         \
  __SYNCLINT_BOTH HIP_vector_type<Element, Rank> operator op(                  \
      const HIP_vector_type<Element, Rank> &, const Other &);                  \
  template <class Element, unsigned Rank, class Scalar,                        \
            class = decltype(static_cast<Element>(Scalar()))>                  \
  __SYNCLINT_BOTH HIP_vector_type<Element, Rank> operator op(                  \
      const Scalar &, const HIP_vector_type<Element, Rank> &);                 \
  template <class Element, unsigned Rank, class Other>                         \
  __SYNCLINT_BOTH HIP_vector_type<Element, Rank> &operator op## =              \
      (HIP_vector_type<Element, Rank> &, const Other &);
__SYNCLINT_VECTOR_OPERATOR(+)
__SYNCLINT_VECTOR_OPERATOR(-)
__SYNCLINT_VECTOR_OPERATOR(*)
__SYNCLINT_VECTOR_OPERATOR(/)
__SYNCLINT_VECTOR_OPERATOR(%)
__SYNCLINT_VECTOR_OPERATOR(&)
__SYNCLINT_VECTOR_OPERATOR(|)
__SYNCLINT_VECTOR_OPERATOR(^)
__SYNCLINT_VECTOR_OPERATOR(<<)
__SYNCLINT_VECTOR_OPERATOR(>>)

#define __SYNCLINT_VECTOR(name, T, rank, alignment, ...)                       \
  using name = HIP_vector_type<T, rank>;

#else

#define __SYNCLINT_VECTOR(name, T, rank, alignment, ...)                       \
  struct __align__((alignment) < 16 ? (alignment) : 16) name {                 \
    T __VA_ARGS__;                                                             \
  };

#endif

// The makers have bodies so that the analysis can follow each component.
#define __SYNCLINT_VECTORS(name, T)                                            \
  __SYNCLINT_VECTOR(name##1, T, 1, sizeof(T), x)                               \
  __SYNCLINT_VECTOR(name##2, T, 2, 2 * sizeof(T), x, y)                        \
  __SYNCLINT_VECTOR(name##3, T, 3, sizeof(T), x, y, z)                         \
  __SYNCLINT_VECTOR(name##4, T, 4, 4 * sizeof(T), x, y, z, w)                  \
  constexpr name##1 make_##name##1(T x) { return {x}; }                        \
  constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }                \
  constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }        \
  constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
__SYNCLINT_VECTORS(char, signed char)
__SYNCLINT_VECTORS(uchar, unsigned char)
__SYNCLINT_VECTORS(short, short)
__SYNCLINT_VECTORS(ushort, unsigned short)
__SYNCLINT_VECTORS(int, int)
__SYNCLINT_VECTORS(uint, unsigned)
__SYNCLINT_VECTORS(long, long)
__SYNCLINT_VECTORS(ulong, unsigned long)
__SYNCLINT_VECTORS(longlong, long long)
__SYNCLINT_VECTORS(ulonglong, unsigned long long)
__SYNCLINT_VECTORS(float, float)
__SYNCLINT_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1)
      : x(vx), y(vy), z(vz) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};
