// What half and bfloat16 have in common.
#pragma once

#define __SYNCLINT_NARROW_TYPES(H, H2)                                         \
  struct __align__(2) H##_raw {                                                \
    unsigned short x;                                                          \
  };                                                                           \
  struct __align__(4) H2##_raw {                                               \
    unsigned short x, y;                                                       \
  };                                                                           \
  struct __align__(2) H {                                                      \
    unsigned short __x;                                                        \
    H() = default;                                                             \
    constexpr H(H##_raw raw) : __x(raw.x) {}                                   \
    template <class Number, class = char[__is_arithmetic(Number)]>             \
    __SYNCLINT_BOTH H(Number);                                                 \
    __SYNCLINT_BOTH operator H##_raw() const;                                  \
    __SYNCLINT_BOTH operator float() const;                                    \
  };                                                                           \
  struct __align__(4) H2 {                                                     \
    H x, y;                                                                    \
    H2() = default;                                                            \
    constexpr H2(const H &low, const H &high) : x(low), y(high) {}             \
    __SYNCLINT_BOTH H2(H2##_raw);                                              \
    __SYNCLINT_BOTH operator H2##_raw() const;                                 \
  };

// Templates, so that they give way to the user's own and apply only when both
// sides have the type. A mixed expression is computed as a float.
#define __SYNCLINT_ONLY(T) class Same, char (*)[__is_same(Same, T)] = nullptr
#define __SYNCLINT_NARROW_ARITHMETIC(T, op)                                    \
  template <__SYNCLINT_ONLY(T)>                                                \
  __SYNCLINT_BOTH T operator op(const Same &, const Same &);                   \
  template <class = void> __SYNCLINT_BOTH T &operator op## = (T &, const T &);
#define __SYNCLINT_NARROW_COMPARISON(T, op)                                    \
  template <__SYNCLINT_ONLY(T)>                                                \
  __SYNCLINT_BOTH bool operator op(const Same &, const Same &);
#define __SYNCLINT_NARROW_OPERATORS(T)                                         \
  __SYNCLINT_NARROW_ARITHMETIC(T, +)                                           \
  __SYNCLINT_NARROW_ARITHMETIC(T, -)                                           \
  __SYNCLINT_NARROW_ARITHMETIC(T, *)                                           \
  __SYNCLINT_NARROW_ARITHMETIC(T, /)                                           \
  __SYNCLINT_NARROW_COMPARISON(T, ==)                                          \
  __SYNCLINT_NARROW_COMPARISON(T, !=)                                          \
  __SYNCLINT_NARROW_COMPARISON(T, <)                                           \
  __SYNCLINT_NARROW_COMPARISON(T, >)                                           \
  __SYNCLINT_NARROW_COMPARISON(T, <=)                                          \
  __SYNCLINT_NARROW_COMPARISON(T, >=)                                          \
  template <__SYNCLINT_ONLY(T)> __SYNCLINT_BOTH T operator-(const Same &);     \
  template <class = void> __SYNCLINT_BOTH T &operator++(T &);                  \
  template <class = void> __SYNCLINT_BOTH T operator++(T &, int);

// For one value, with no suffix and a bool for Truth, or for a pair.
#define __SYNCLINT_NARROW_MATH(T, two, Truth)                                  \
  __SYNCLINT_BOTH T __habs##two(T), __hneg##two(T), __hadd##two(T, T),         \
      __hsub##two(T, T), __hmul##two(T, T), __h##two##div(T, T),               \
      __hadd##two##_rn(T, T), __hsub##two##_rn(T, T), __hmul##two##_rn(T, T),  \
      __hadd##two##_sat(T, T), __hsub##two##_sat(T, T),                        \
      __hmul##two##_sat(T, T), __hmax##two(T, T), __hmin##two(T, T),           \
      __hmax##two##_nan(T, T), __hmin##two##_nan(T, T), __hfma##two(T, T, T),  \
      __hfma##two##_sat(T, T, T), __hfma##two##_relu(T, T, T),                 \
      h##two##ceil(T), h##two##cos(T), h##two##exp(T), h##two##exp10(T),       \
      h##two##exp2(T), h##two##floor(T), h##two##log(T), h##two##log10(T),     \
      h##two##log2(T), h##two##rcp(T), h##two##rint(T), h##two##rsqrt(T),      \
      h##two##sin(T), h##two##sqrt(T), h##two##tanh(T), h##two##trunc(T);      \
  __SYNCLINT_BOTH Truth __hisnan##two(T);                                      \
  __SYNCLINT_SHUFFLES(T)
#define __SYNCLINT_NARROW_TEST(H, H2, test)                                    \
  __SYNCLINT_BOTH bool __h##test(H, H), __h##test##u(H, H),                    \
      __hb##test##2(H2, H2), __hb##test##u2(H2, H2);                           \
  __SYNCLINT_BOTH H2 __h##test##2(H2, H2), __h##test##u2(H2, H2);              \
  __SYNCLINT_BOTH unsigned __h##test##2_mask(H2, H2);
#define __SYNCLINT_NARROW_CAST(H, name, T, other)                              \
  __SYNCLINT_BOTH H __##other##2##name##_rn(T), __##other##2##name##_rz(T),    \
      __##other##2##name##_ru(T), __##other##2##name##_rd(T);                  \
  __SYNCLINT_BOTH T __##name##2##other##_rn(H), __##name##2##other##_rz(H),    \
      __##name##2##other##_ru(H), __##name##2##other##_rd(H);

// `name` is how the type is spelt in the names of functions.
#define __SYNCLINT_NARROW_FLOAT(H, H2, name)                                   \
  __SYNCLINT_NARROW_TYPES(H, H2)                                               \
  __SYNCLINT_NARROW_OPERATORS(H)                                               \
  __SYNCLINT_NARROW_OPERATORS(H2)                                              \
  __SYNCLINT_NARROW_MATH(H, , bool)                                            \
  __SYNCLINT_NARROW_MATH(H2, 2, H2)                                            \
  __SYNCLINT_NARROW_TEST(H, H2, eq)                                            \
  __SYNCLINT_NARROW_TEST(H, H2, ne)                                            \
  __SYNCLINT_NARROW_TEST(H, H2, lt)                                            \
  __SYNCLINT_NARROW_TEST(H, H2, le)                                            \
  __SYNCLINT_NARROW_TEST(H, H2, gt)                                            \
  __SYNCLINT_NARROW_TEST(H, H2, ge)                                            \
  __SYNCLINT_NARROW_CAST(H, name, float, float)                                \
  __SYNCLINT_NARROW_CAST(H, name, short, short)                                \
  __SYNCLINT_NARROW_CAST(H, name, unsigned short, ushort)                      \
  __SYNCLINT_NARROW_CAST(H, name, int, int)                                    \
  __SYNCLINT_NARROW_CAST(H, name, unsigned, uint)                              \
  __SYNCLINT_NARROW_CAST(H, name, long long, ll)                               \
  __SYNCLINT_NARROW_CAST(H, name, unsigned long long, ull)                     \
  __SYNCLINT_BOTH int __hisinf(H);                                             \
  __SYNCLINT_BOTH short __##name##_as_short(H);                                \
  __SYNCLINT_BOTH unsigned short __##name##_as_ushort(H);                      \
  __SYNCLINT_BOTH float __##name##2float(H), __low2float(H2),                  \
      __high2float(H2);                                                        \
  __SYNCLINT_BOTH float2 __##name##22float2(H2);                               \
  __SYNCLINT_BOTH H __float2##name(float), __double2##name(double),            \
      __short_as_##name(short), __ushort_as_##name(unsigned short),            \
      __low2##name(H2), __high2##name(H2);                                     \
  __SYNCLINT_BOTH H2 make_##name##2(H, H), __halves2##name##2(H, H),           \
      __##name##2##name##2(H), __float2##name##2_rn(float),                    \
      __floats2##name##2_rn(float, float), __float22##name##2_rn(float2),      \
      __low2##name##2(H2), __high2##name##2(H2), __lows2##name##2(H2, H2),     \
      __highs2##name##2(H2, H2), __lowhigh2highlow(H2), __hcmadd(H2, H2, H2);
