// libcu++. Its standard part is the host's library, whose constexpr functions
// device code may call.
#pragma once

#include "libcudacxx_ptx.h"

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

// The analysis knows the methods of the classes below by their names.
#define __SYNCLINT_ATOMIC_METHODS                                              \
  __SYNCLINT_BOTH Value load(memory_order = {}) const volatile,                \
      exchange(Value, memory_order = {}) const volatile,                       \
      fetch_add(Value, memory_order = {}) const volatile,                      \
      fetch_sub(Value, memory_order = {}) const volatile,                      \
      fetch_and(Value, memory_order = {}) const volatile,                      \
      fetch_or(Value, memory_order = {}) const volatile,                       \
      fetch_xor(Value, memory_order = {}) const volatile,                      \
      fetch_min(Value, memory_order = {}) const volatile,                      \
      fetch_max(Value, memory_order = {}) const volatile,                      \
      operator=(Value) const volatile, operator+=(Value) const volatile,       \
      operator-=(Value) const volatile, operator&=(Value) const volatile,      \
      operator|=(Value) const volatile, operator^=(Value) const volatile,      \
      operator++() const volatile, operator++(int) const volatile,             \
      operator--() const volatile, operator--(int) const volatile;             \
  __SYNCLINT_BOTH void store(Value, memory_order = {}) const volatile,         \
      wait(Value, memory_order = {}) const volatile,                           \
      notify_one() const volatile, notify_all() const volatile;                \
  __SYNCLINT_BOTH operator Value() const volatile;                             \
  __SYNCLINT_BOTH bool compare_exchange_weak(                                  \
      Value &, Value, memory_order = {}, memory_order = {}) const volatile,    \
      compare_exchange_strong(Value &, Value, memory_order = {},               \
                              memory_order = {}) const volatile;

template <class Value, thread_scope = thread_scope_system> struct atomic {
  atomic() = default;
  __SYNCLINT_BOTH atomic(Value);
  __SYNCLINT_ATOMIC_METHODS

private:
  Value value;
};
template <class Value, thread_scope = thread_scope_system> struct atomic_ref {
  __SYNCLINT_BOTH explicit atomic_ref(Value &);
  __SYNCLINT_ATOMIC_METHODS

private:
  Value *object;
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
  template <class Time>
  __SYNCLINT_BOTH bool try_wait_for(arrival_token &&, const Time &);
  template <class Time>
  __SYNCLINT_BOTH bool try_wait_parity_for(bool, const Time &);
  template <class... Function>
  friend __SYNCLINT_BOTH void init(barrier *, ptrdiff_t, Function...) {}

private:
  unsigned long long state;
};

enum class pipeline_role { producer, consumer };
template <thread_scope Scope, unsigned char Stages>
struct pipeline_shared_state {
  barrier<Scope> stages[2 * Stages];
  unsigned members;
};
template <thread_scope Scope> struct pipeline {
  __SYNCLINT_BOTH void producer_acquire(), producer_commit(), consumer_wait(),
      consumer_release();
  __SYNCLINT_BOTH bool quit();

private:
  unsigned long long state[2];
};
__SYNCLINT_BOTH pipeline<thread_scope_thread> make_pipeline();
template <class Group, thread_scope Scope, unsigned char Stages, class... Role>
__device__ pipeline<Scope>
make_pipeline(const Group &, pipeline_shared_state<Scope, Stages> *, Role...);
template <thread_scope Scope>
__SYNCLINT_BOTH void pipeline_producer_commit(pipeline<thread_scope_thread> &,
                                              barrier<Scope> &);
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

namespace device {

using __block_barrier = barrier<thread_scope_block>;
__device__ inline uint64_t *barrier_native_handle(__block_barrier &object) {
  return reinterpret_cast<uint64_t *>(&object);
}
__device__ __block_barrier::arrival_token
barrier_arrive_tx(__block_barrier &, ptrdiff_t arrivals, ptrdiff_t bytes);
__device__ void barrier_expect_tx(__block_barrier &, ptrdiff_t bytes);
template <class Value, size_t Alignment>
__device__ void memcpy_async_tx(Value *, const Value *,
                                aligned_size_t<Alignment>, __block_barrier &);

namespace experimental {

__device__ inline void cp_async_bulk_global_to_shared(void *to,
                                                      const void *from,
                                                      uint32_t bytes,
                                                      __block_barrier &done) {
  ptx::cp_async_bulk(ptx::space_cluster, ptx::space_global, to, from, bytes,
                     barrier_native_handle(done));
}
__device__ inline void
cp_async_bulk_shared_to_global(void *to, const void *from, uint32_t bytes) {
  ptx::cp_async_bulk(ptx::space_global, ptx::space_shared, to, from, bytes);
}
// The last arguments are the types of the coordinates.
#define __SYNCLINT_TENSOR_COPIES(rank, ...)                                    \
  __device__ inline void cp_async_bulk_tensor_##rank##_global_to_shared(       \
      void *to, const void *map, __VA_ARGS__, __block_barrier &done) {         \
    asm("cp.async.bulk.tensor [%0], [%1], [%2];" ::"l"(to), "l"(map),          \
        "l"(&done));                                                           \
  }                                                                            \
  __device__ inline void cp_async_bulk_tensor_##rank##_shared_to_global(       \
      const void *map, __VA_ARGS__, const void *from) {                        \
    asm("cp.async.bulk.tensor.bulk_group [%0], [%1];" ::"l"(map), "l"(from));  \
  }
__SYNCLINT_TENSOR_COPIES(1d, int)
__SYNCLINT_TENSOR_COPIES(2d, int, int)
__SYNCLINT_TENSOR_COPIES(3d, int, int, int)
__SYNCLINT_TENSOR_COPIES(4d, int, int, int, int)
__SYNCLINT_TENSOR_COPIES(5d, int, int, int, int, int)
__device__ inline void fence_proxy_async_shared_cta() {}
using ptx::cp_async_bulk_commit_group;
template <int Newest> __device__ void cp_async_bulk_wait_group_read() {
  ptx::cp_async_bulk_wait_group_read(ptx::n32_t<Newest>());
}

} // namespace experimental
} // namespace device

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
