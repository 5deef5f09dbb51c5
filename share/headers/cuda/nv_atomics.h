// The atomic functions that nvcc has built in, in terms of those that Clang
// has.
#pragma once

// The toolkit declares these since 12.8.
#if defined(__SYNCLINT_NO_TOOLKIT) || __SYNCLINT_CUDA_VERSION < 12080
enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#endif

#define __SYNCLINT_NV_ATOMIC(name, ...)                                        \
  __atomic_##name(__VA_ARGS__, __ATOMIC_RELAXED)
#define __nv_atomic_load(p, out, ...) __SYNCLINT_NV_ATOMIC(load, p, out)
#define __nv_atomic_load_n(p, ...) __SYNCLINT_NV_ATOMIC(load_n, p)
#define __nv_atomic_store(p, in, ...) __SYNCLINT_NV_ATOMIC(store, p, in)
#define __nv_atomic_store_n(p, v, ...) __SYNCLINT_NV_ATOMIC(store_n, p, v)
#define __nv_atomic_exchange(p, in, out, ...)                                  \
  __SYNCLINT_NV_ATOMIC(exchange, p, in, out)
#define __nv_atomic_exchange_n(p, v, ...) __SYNCLINT_NV_ATOMIC(exchange_n, p, v)
#define __nv_atomic_compare_exchange(p, old, in, ...)                          \
  __SYNCLINT_NV_ATOMIC(compare_exchange, p, old, in, false, __ATOMIC_RELAXED)
#define __nv_atomic_compare_exchange_n(p, old, v, ...)                         \
  __SYNCLINT_NV_ATOMIC(compare_exchange_n, p, old, v, false, __ATOMIC_RELAXED)
#define __nv_atomic_fetch_add(p, v, ...) __SYNCLINT_NV_ATOMIC(fetch_add, p, v)
#define __nv_atomic_fetch_sub(p, v, ...) __SYNCLINT_NV_ATOMIC(fetch_sub, p, v)
#define __nv_atomic_fetch_and(p, v, ...) __SYNCLINT_NV_ATOMIC(fetch_and, p, v)
#define __nv_atomic_fetch_or(p, v, ...) __SYNCLINT_NV_ATOMIC(fetch_or, p, v)
#define __nv_atomic_fetch_xor(p, v, ...) __SYNCLINT_NV_ATOMIC(fetch_xor, p, v)
#define __nv_atomic_fetch_min(p, v, ...) __SYNCLINT_NV_ATOMIC(fetch_min, p, v)
#define __nv_atomic_fetch_max(p, v, ...) __SYNCLINT_NV_ATOMIC(fetch_max, p, v)
#define __nv_atomic_add(...) void(__nv_atomic_fetch_add(__VA_ARGS__))
#define __nv_atomic_sub(...) void(__nv_atomic_fetch_sub(__VA_ARGS__))
#define __nv_atomic_and(...) void(__nv_atomic_fetch_and(__VA_ARGS__))
#define __nv_atomic_or(...) void(__nv_atomic_fetch_or(__VA_ARGS__))
#define __nv_atomic_xor(...) void(__nv_atomic_fetch_xor(__VA_ARGS__))
#define __nv_atomic_min(...) void(__nv_atomic_fetch_min(__VA_ARGS__))
#define __nv_atomic_max(...) void(__nv_atomic_fetch_max(__VA_ARGS__))
#define __nv_atomic_thread_fence(...) __threadfence()
