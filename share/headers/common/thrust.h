// The part of Thrust that holds the memory that kernels are launched on.
#pragma once

#include <complex>
#include <functional>
#include <tuple>
#include <vector>

#define THRUST_VERSION 200700

namespace thrust {

template <class Value> struct device_ptr {
  using value_type = Value;
  using difference_type = ptrdiff_t;
  using pointer = Value *;
  using reference = Value &;
  using iterator_category = std::random_access_iterator_tag;
  __SYNCLINT_BOTH device_ptr(Value * = nullptr);
  __SYNCLINT_BOTH Value *get() const, &operator*() const,
      &operator[](ptrdiff_t) const;
  __SYNCLINT_BOTH device_ptr operator+(ptrdiff_t) const,
  operator-(ptrdiff_t) const;
  __SYNCLINT_BOTH ptrdiff_t operator-(device_ptr) const;
};
template <class Value>
__SYNCLINT_BOTH device_ptr<Value> device_pointer_cast(Value *);
template <class Value>
__SYNCLINT_BOTH Value *raw_pointer_cast(device_ptr<Value>);
template <class Value> __SYNCLINT_BOTH Value *raw_pointer_cast(Value *);

template <class Value, class Pointer> struct __vector {
  using value_type = Value;
  using iterator = Pointer;
  template <class... Arguments> __vector(const Arguments &...);
  Pointer data() const, begin() const, end() const;
  Value &operator[](size_t) const, &front() const, &back() const;
  size_t size() const;
  bool empty() const;
  void resize(...), reserve(size_t), assign(...), clear(), shrink_to_fit(),
      push_back(const Value &), swap(__vector &);
};
template <class Value, class Allocator = void>
struct device_vector : __vector<Value, device_ptr<Value>> {
  using __vector<Value, device_ptr<Value>>::__vector;
};
template <class Value, class Allocator = void>
struct host_vector : __vector<Value, Value *> {
  using __vector<Value, Value *>::__vector;
};

struct __policy {
  __SYNCLINT_BOTH __policy on(...) const, operator()(...) const;
};
constexpr __policy device{}, host{}, seq{};
namespace __SYNCLINT_API() {
constexpr __policy par{}, par_nosync{};
}

template <class Value> struct counting_iterator : device_ptr<Value> {
  __SYNCLINT_BOTH counting_iterator(Value = {});
};
template <class Value>
__SYNCLINT_BOTH counting_iterator<Value> make_counting_iterator(Value);
template <class Value>
__SYNCLINT_BOTH device_ptr<Value> make_constant_iterator(Value);

template <class Value = void> struct maximum {
  constexpr Value operator()(Value a, Value b) const { return a < b ? b : a; }
};
template <class Value = void> struct minimum {
  constexpr Value operator()(Value a, Value b) const { return b < a ? b : a; }
};
template <class Value> constexpr void swap(Value &a, Value &b) {
  Value old = a;
  a = b;
  b = old;
}

using std::abs, std::complex, std::conj, std::equal_to, std::get, std::greater,
    std::less, std::make_pair, std::make_tuple, std::max, std::min, std::minus,
    std::multiplies, std::pair, std::plus, std::tie, std::tuple;

// Stands for whatever an algorithm returns.
struct __result {
  template <class Value> __SYNCLINT_BOTH operator Value() const;
};
__SYNCLINT_BOTH __result copy(...), copy_if(...), copy_n(...), count(...),
    count_if(...), exclusive_scan(...), fill(...), fill_n(...), for_each(...),
    gather(...), generate(...), inclusive_scan(...), inner_product(...),
    lower_bound(...), max_element(...), min_element(...), reduce(...),
    reduce_by_key(...), remove_if(...), scatter(...), sequence(...), sort(...),
    sort_by_key(...), stable_sort(...), stable_sort_by_key(...), transform(...),
    transform_reduce(...), unique(...), upper_bound(...);

} // namespace thrust
