// libcu++. Its standard part is the host's library, whose constexpr functions
// device code may call.
#pragma once

#include <array>
#include <cassert>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>

namespace cuda {

enum thread_scope {
  thread_scope_system,
  thread_scope_device,
  thread_scope_block,
  thread_scope_thread
};
enum memory_order {
  memory_order_relaxed,
  memory_order_consume,
  memory_order_acquire,
  memory_order_release,
  memory_order_acq_rel,
  memory_order_seq_cst
};

// Every operation has a body that reads atomically, which shows the analysis
// that its result differs between threads.
template <class Value> struct __atomic_operations {
  __SYNCLINT_BOTH Value load(memory_order = {}) const volatile {
    Value result;
    __atomic_load(object, &result, __ATOMIC_RELAXED);
    return result;
  }
#define __SYNCLINT_READS(Result, ...)                                          \
  __SYNCLINT_BOTH Result __VA_ARGS__ const volatile { return Result(load()); }
  __SYNCLINT_READS(void, store(Value, memory_order = {}))
  __SYNCLINT_READS(void, wait(Value, memory_order = {}))
  __SYNCLINT_READS(void, notify_one())
  __SYNCLINT_READS(void, notify_all())
  __SYNCLINT_READS(Value, exchange(Value, memory_order = {}))
  __SYNCLINT_READS(Value, fetch_add(Value, memory_order = {}))
  __SYNCLINT_READS(Value, fetch_sub(Value, memory_order = {}))
  __SYNCLINT_READS(Value, fetch_and(Value, memory_order = {}))
  __SYNCLINT_READS(Value, fetch_or(Value, memory_order = {}))
  __SYNCLINT_READS(Value, fetch_xor(Value, memory_order = {}))
  __SYNCLINT_READS(Value, fetch_min(Value, memory_order = {}))
  __SYNCLINT_READS(Value, fetch_max(Value, memory_order = {}))
  __SYNCLINT_READS(Value, operator=(Value))
  __SYNCLINT_READS(Value, operator+=(Value))
  __SYNCLINT_READS(Value, operator-=(Value))
  __SYNCLINT_READS(Value, operator++())
  __SYNCLINT_READS(Value, operator++(int))
  __SYNCLINT_READS(Value, operator--())
  __SYNCLINT_READS(Value, operator--(int))
  __SYNCLINT_BOTH operator Value() const volatile { return load(); }
#define __SYNCLINT_EXCHANGES(name)                                             \
  __SYNCLINT_BOTH bool name(Value &expected, Value desired, memory_order = {}, \
                            memory_order = {}) const volatile {                \
    return (expected = load()) == desired;                                     \
  }
  __SYNCLINT_EXCHANGES(compare_exchange_weak)
  __SYNCLINT_EXCHANGES(compare_exchange_strong)

  Value *object;
};

template <class Value, thread_scope = thread_scope_system>
struct atomic : __atomic_operations<Value> {
  atomic() = default;
  __SYNCLINT_BOTH atomic(Value);
  using __atomic_operations<Value>::operator=;
};
template <class Value, thread_scope = thread_scope_system>
struct atomic_ref : __atomic_operations<Value> {
  __SYNCLINT_BOTH explicit atomic_ref(Value &);
  using __atomic_operations<Value>::operator=;
};
__SYNCLINT_BOTH void atomic_thread_fence(memory_order,
                                         thread_scope = thread_scope_system);

template <thread_scope Scope, class Completion = void> struct barrier {
  using arrival_token = unsigned long long;
  barrier() = default;
  __SYNCLINT_BOTH barrier(ptrdiff_t);
  __SYNCLINT_BOTH arrival_token arrive(ptrdiff_t = 1);
  __SYNCLINT_BOTH void wait(arrival_token &&) const, wait_parity(bool) const,
      arrive_and_wait(), arrive_and_drop();
  friend __SYNCLINT_BOTH void init(barrier *, ptrdiff_t) {}

private:
  unsigned long long state;
};

enum class pipeline_role { producer, consumer };
template <thread_scope Scope, unsigned char Stages>
struct pipeline_shared_state {
  barrier<Scope> stages[2 * Stages];
};
template <thread_scope Scope> struct pipeline {
  __SYNCLINT_BOTH void producer_acquire(), producer_commit(), consumer_wait(),
      consumer_release();
  __SYNCLINT_BOTH bool quit();
};
__SYNCLINT_BOTH pipeline<thread_scope_thread> make_pipeline();
template <class Group, thread_scope Scope, unsigned char Stages, class... Role>
__device__ pipeline<Scope> make_pipeline(const Group &group,
                                         pipeline_shared_state<Scope, Stages> *,
                                         Role...) {
  group.sync();
  return {};
}
template <unsigned char Prior>
__SYNCLINT_BOTH void
pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &);

template <size_t Alignment> struct aligned_size_t {
  size_t value;
  constexpr explicit aligned_size_t(size_t value) : value(value) {}
  constexpr operator size_t() const { return value; }
};
template <class... Arguments>
__SYNCLINT_BOTH void memcpy_async(Arguments &&...);

template <class Value = void> struct maximum {
  template <class Other> constexpr Other operator()(Other a, Other b) const {
    return a < b ? b : a;
  }
};
template <class Value = void> struct minimum {
  template <class Other> constexpr Other operator()(Other a, Other b) const {
    return b < a ? b : a;
  }
};
template <class Value, class Other> constexpr auto ceil_div(Value a, Other b) {
  return (a + b - 1) / b;
}

namespace std {
using namespace ::std;
template <class Value> using atomic = cuda::atomic<Value>;
template <class Value> using atomic_ref = cuda::atomic_ref<Value>;
using cuda::memory_order;
using cuda::memory_order_acq_rel;
using cuda::memory_order_acquire;
using cuda::memory_order_relaxed;
using cuda::memory_order_release;
using cuda::memory_order_seq_cst;
} // namespace std

} // namespace cuda
