// cuda::ptx, as far as it synchronises or copies. This is never compiled, so an
// instruction has only the qualifiers that the analysis reads.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cuda::ptx {

template <int Number> struct n32_t {};
template <int> struct __semantics {};
template <int> struct __scope {};
template <int> struct __space {};
template <int> struct __operation {};
template <int> struct __cta_group {};
#define __SYNCLINT_TAG(kind, number, name)                                     \
  using name##_t = kind<number>;                                               \
  static constexpr name##_t name{};
__SYNCLINT_TAG(__semantics, 0, sem_relaxed)
__SYNCLINT_TAG(__semantics, 1, sem_acquire)
__SYNCLINT_TAG(__semantics, 2, sem_release)
__SYNCLINT_TAG(__semantics, 3, sem_acq_rel)
__SYNCLINT_TAG(__semantics, 4, sem_sc)
__SYNCLINT_TAG(__scope, 0, scope_cta)
__SYNCLINT_TAG(__scope, 1, scope_cluster)
__SYNCLINT_TAG(__scope, 2, scope_gpu)
__SYNCLINT_TAG(__scope, 3, scope_sys)
__SYNCLINT_TAG(__space, 0, space_global)
__SYNCLINT_TAG(__space, 1, space_cluster)
__SYNCLINT_TAG(__space, 2, space_shared)
__SYNCLINT_TAG(__operation, 0, op_add)
__SYNCLINT_TAG(__operation, 1, op_min)
__SYNCLINT_TAG(__operation, 2, op_max)
__SYNCLINT_TAG(__operation, 3, op_inc)
__SYNCLINT_TAG(__operation, 4, op_dec)
__SYNCLINT_TAG(__operation, 5, op_and_op)
__SYNCLINT_TAG(__operation, 6, op_or_op)
__SYNCLINT_TAG(__operation, 7, op_xor_op)
__SYNCLINT_TAG(__cta_group, 1, cta_group_1)
__SYNCLINT_TAG(__cta_group, 2, cta_group_2)

template <class... Tags> __device__ void fence(Tags...) {}
template <class... Tags> __device__ void fence_mbarrier_init(Tags...) {}
template <class... Tags> __device__ void fence_proxy_async(Tags...) {}
template <class... Arguments>
__device__ void fence_proxy_tensormap_generic(Arguments...) {}
__device__ inline void fence_proxy_alias() {}

template <class... Tags> __device__ void barrier_cluster_arrive(Tags...) {
  asm("barrier.cluster.arrive;");
}
template <class... Tags> __device__ void barrier_cluster_wait(Tags...) {
  asm("barrier.cluster.wait;");
}
__device__ inline bool elect_sync(uint32_t mask) {
  uint32_t chosen;
  asm("elect.sync _|p, %1; selp.b32 %0, 1, 0, p;" : "=r"(chosen) : "r"(mask));
  return chosen;
}

#define __SYNCLINT_REGISTER(name, spelling)                                    \
  __device__ inline uint32_t get_sreg_##name() {                               \
    uint32_t value;                                                            \
    asm("mov.u32 %0, %%" #spelling ";" : "=r"(value));                         \
    return value;                                                              \
  }
#define __SYNCLINT_AXES(name)                                                  \
  __SYNCLINT_REGISTER(name##_x, name.x)                                        \
  __SYNCLINT_REGISTER(name##_y, name.y)                                        \
  __SYNCLINT_REGISTER(name##_z, name.z)
__SYNCLINT_AXES(tid)
__SYNCLINT_AXES(ntid)
__SYNCLINT_AXES(ctaid)
__SYNCLINT_AXES(nctaid)
__SYNCLINT_AXES(clusterid)
__SYNCLINT_AXES(cluster_ctaid)
__SYNCLINT_REGISTER(laneid, laneid)
__SYNCLINT_REGISTER(warpid, warpid)
__SYNCLINT_REGISTER(smid, smid)
__SYNCLINT_REGISTER(lanemask_lt, lanemask_lt)
__SYNCLINT_REGISTER(cluster_ctarank, cluster_ctarank)
__SYNCLINT_REGISTER(cluster_nctarank, cluster_nctarank)

__device__ inline void mbarrier_init(uint64_t *barrier, uint32_t count) {
  asm("mbarrier.init [%0], %1;" ::"l"(barrier), "r"(count));
}
__device__ inline void mbarrier_inval(uint64_t *) {}
template <int Scope, int Space>
__device__ void mbarrier_expect_tx(sem_relaxed_t, __scope<Scope>,
                                   __space<Space>, uint64_t *barrier,
                                   uint32_t bytes) {
  asm("mbarrier.expect_tx [%0], %1;" ::"l"(barrier), "r"(bytes));
}

#define __SYNCLINT_ARRIVAL(name, instruction, ...)                             \
  template <int Order, int Scope, int Space>                                   \
  __device__ uint64_t name(__semantics<Order>, __scope<Scope>, __space<Space>, \
                           uint64_t *barrier, uint32_t count __VA_ARGS__) {    \
    uint64_t token;                                                            \
    if (Order == 0)                                                            \
      asm(instruction ".relaxed %0, [%1], %2;"                                 \
          : "=l"(token)                                                        \
          : "l"(barrier), "r"(count));                                         \
    else                                                                       \
      asm(instruction " %0, [%1], %2;"                                         \
          : "=l"(token)                                                        \
          : "l"(barrier), "r"(count));                                         \
    return token;                                                              \
  }
__SYNCLINT_ARRIVAL(mbarrier_arrive, "mbarrier.arrive", = 1)
__SYNCLINT_ARRIVAL(mbarrier_arrive_expect_tx, "mbarrier.arrive.expect_tx")
__device__ inline uint64_t mbarrier_arrive(uint64_t *barrier,
                                           uint32_t count = 1) {
  return mbarrier_arrive(sem_release, scope_cta, space_shared, barrier, count);
}
__device__ inline uint64_t mbarrier_arrive_no_complete(uint64_t *barrier,
                                                       uint32_t count) {
  return mbarrier_arrive(barrier, count);
}

// The last parameter is a hint at how long to wait.
#define __SYNCLINT_TEST(name, instruction)                                     \
  template <int Order, int Scope>                                              \
  __device__ bool name(__semantics<Order>, __scope<Scope>, uint64_t *barrier,  \
                       uint64_t phase, uint32_t = 0) {                         \
    uint32_t ended;                                                            \
    if (Order == 0)                                                            \
      asm(instruction ".relaxed p, [%1], %2; selp.b32 %0, 1, 0, p;"            \
          : "=r"(ended)                                                        \
          : "l"(barrier), "l"(phase));                                         \
    else                                                                       \
      asm(instruction " p, [%1], %2; selp.b32 %0, 1, 0, p;"                    \
          : "=r"(ended)                                                        \
          : "l"(barrier), "l"(phase));                                         \
    return ended;                                                              \
  }                                                                            \
  __device__ inline bool name(uint64_t *barrier, uint64_t phase,               \
                              uint32_t = 0) {                                  \
    return name(sem_acquire, scope_cta, barrier, phase);                       \
  }
__SYNCLINT_TEST(mbarrier_test_wait, "mbarrier.test_wait")
__SYNCLINT_TEST(mbarrier_try_wait, "mbarrier.try_wait")
__SYNCLINT_TEST(mbarrier_test_wait_parity, "mbarrier.test_wait.parity")
__SYNCLINT_TEST(mbarrier_try_wait_parity, "mbarrier.try_wait.parity")

__device__ inline void cp_async_mbarrier_arrive(uint64_t *barrier) {
  asm("cp.async.mbarrier.arrive [%0];" ::"l"(barrier));
}
__device__ inline void cp_async_mbarrier_arrive_noinc(uint64_t *barrier) {
  asm("cp.async.mbarrier.arrive.noinc [%0];" ::"l"(barrier));
}

template <int To, int From>
__device__ void cp_async_bulk(__space<To>, __space<From>, void *to,
                              const void *from, uint32_t bytes,
                              uint64_t *barrier) {
  asm("cp.async.bulk [%0], [%1], %2, [%3];" ::"l"(to), "l"(from), "r"(bytes),
      "l"(barrier));
}
__device__ inline void cp_async_bulk(space_cluster_t, space_global_t, void *to,
                                     const void *from, uint32_t bytes,
                                     uint64_t *barrier, uint16_t /*blocks*/) {
  asm("cp.async.bulk.multicast::cluster [%0], [%1], %2, [%3];" ::"l"(to),
      "l"(from), "r"(bytes), "l"(barrier));
}
__device__ inline void cp_async_bulk(space_global_t, space_shared_t, void *to,
                                     const void *from, uint32_t bytes) {
  asm("cp.async.bulk.bulk_group [%0], [%1], %2;" ::"l"(to), "l"(from),
      "r"(bytes));
}
template <int Operation, class Value>
__device__ void cp_reduce_async_bulk(space_global_t, space_shared_t,
                                     __operation<Operation>, Value *to,
                                     const Value *from, uint32_t bytes) {
  asm("cp.reduce.async.bulk.bulk_group [%0], [%1], %2;" ::"l"(to), "l"(from),
      "r"(bytes));
}

template <int To, size_t Rank>
__device__ void cp_async_bulk_tensor(__space<To>, space_global_t, void *to,
                                     const void *map, const int32_t (&)[Rank],
                                     uint64_t *barrier) {
  asm("cp.async.bulk.tensor [%0], [%1], [%2];" ::"l"(to), "l"(map),
      "l"(barrier));
}
template <size_t Rank>
__device__ void cp_async_bulk_tensor(space_cluster_t, space_global_t, void *to,
                                     const void *map, const int32_t (&)[Rank],
                                     uint64_t *barrier, uint16_t /*blocks*/) {
  asm("cp.async.bulk.tensor.multicast::cluster [%0], [%1], [%2];" ::"l"(to),
      "l"(map), "l"(barrier));
}
template <size_t Rank>
__device__ void cp_async_bulk_tensor(space_global_t, space_shared_t,
                                     const void *map, const int32_t (&)[Rank],
                                     const void *from) {
  asm("cp.async.bulk.tensor.bulk_group [%0], [%1];" ::"l"(map), "l"(from));
}

__device__ inline void cp_async_bulk_commit_group() {
  asm("cp.async.bulk.commit_group;");
}
template <int Newest> __device__ void cp_async_bulk_wait_group(n32_t<Newest>) {
  asm("cp.async.bulk.wait_group %0;" ::"n"(Newest));
}
template <int Newest>
__device__ void cp_async_bulk_wait_group_read(n32_t<Newest>) {
  asm("cp.async.bulk.wait_group.read %0;" ::"n"(Newest));
}

// To the analysis, such a store is a small copy.
template <class Value>
__device__ void st_async(Value *to, const Value &, uint64_t *barrier) {
  cp_async_bulk(space_cluster, space_shared, to, nullptr, sizeof(Value),
                barrier);
}
template <class Value, size_t Count>
__device__ void st_async(Value *to, const Value (&values)[Count],
                         uint64_t *barrier) {
  cp_async_bulk(space_cluster, space_shared, to, nullptr, sizeof(values),
                barrier);
}
template <int Operation, class Value>
__device__ void red_async(__operation<Operation>, Value *to, const Value &,
                          uint64_t *barrier) {
  asm("cp.reduce.async.bulk [%0], [0], %1, [%2];" ::"l"(to), "n"(sizeof(Value)),
      "l"(barrier));
}

} // namespace cuda::ptx
