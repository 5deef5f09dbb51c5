// Cooperative groups. The analysis knows each by its name, so none has a body.
#pragma once

#define _COOPERATIVE_GROUPS_H_
#define _CG_HAS_CLUSTER_GROUP

namespace cooperative_groups {

class thread_group {
public:
  __device__ void sync() const;
  __device__ unsigned long long size() const, num_threads() const,
      thread_rank() const;
  __device__ bool is_valid() const;

protected:
  __device__ thread_group();

private:
  unsigned long long kind;
};

class thread_block : public thread_group {
public:
  struct arrival_token {};
  static __device__ void sync();
  __device__ arrival_token barrier_arrive() const;
  __device__ void barrier_wait(arrival_token &&) const;
  static __device__ unsigned size(), num_threads(), thread_rank();
  static __device__ dim3 group_index(), thread_index(), group_dim(),
      dim_threads();
};

class cluster_group : public thread_group {
public:
  struct arrival_token {};
  static __device__ void sync(), barrier_wait(), barrier_wait(arrival_token &&);
  static __device__ arrival_token barrier_arrive();
  static __device__ unsigned size(), num_threads(), thread_rank(), num_blocks(),
      block_rank(), query_shared_rank(const void *);
  static __device__ dim3 block_index(), thread_index(), dim_blocks(),
      dim_threads();
  template <class Value>
  static __device__ Value *map_shared_rank(Value *, int rank);
};

class grid_group : public thread_group {
public:
  using arrival_token = unsigned;
  __device__ void sync() const;
  __device__ arrival_token barrier_arrive() const;
  __device__ void barrier_wait(arrival_token &&) const;
  static __device__ unsigned long long size(), num_threads(), thread_rank(),
      num_blocks(), block_rank(), num_clusters(), cluster_rank();
  static __device__ dim3 group_dim(), dim_blocks(), dim_threads(),
      dim_clusters(), thread_index(), block_index(), cluster_index();
};

class multi_grid_group : public thread_group {
public:
  __device__ void sync() const;
  __device__ unsigned num_grids() const, grid_rank() const;
};

#define __SYNCLINT_LANE_COLLECTIVES                                            \
  __device__ void sync() const;                                                \
  template <class Value> __device__ Value shfl(Value elem, int srcRank) const; \
  template <class Value>                                                       \
  __device__ Value shfl_up(Value elem, unsigned delta) const;                  \
  template <class Value>                                                       \
  __device__ Value shfl_down(Value elem, unsigned delta) const;                \
  template <class Value>                                                       \
  __device__ Value shfl_xor(Value elem, unsigned laneMask) const;              \
  __device__ int any(int predicate) const, all(int predicate) const;           \
  __device__ __lane_mask ballot(int predicate) const;                          \
  template <class Value> __device__ __lane_mask match_any(Value val) const;    \
  template <class Value>                                                       \
  __device__ __lane_mask match_all(Value val, int &pred) const;                \
  __device__ unsigned thread_rank() const, meta_group_rank() const,            \
      meta_group_size() const;

class coalesced_group : public thread_group {
public:
  __SYNCLINT_LANE_COLLECTIVES
  __device__ unsigned size() const, num_threads() const;
};

template <unsigned Size, class ParentT = void>
class thread_block_tile : public thread_group {
public:
  template <class Other>
  __device__ thread_block_tile(const thread_block_tile<Size, Other> &);
  __SYNCLINT_LANE_COLLECTIVES
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};

template <unsigned MaxBlockSize = 1024> struct block_tile_memory {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
  unsigned long long words[MaxBlockSize / 32];
#endif
};

__device__ thread_block_tile<1> this_thread();
__device__ thread_block this_thread_block();
template <unsigned MaxBlockSize>
__device__ thread_block
this_thread_block(block_tile_memory<MaxBlockSize> &scratch);
__device__ cluster_group this_cluster();
__device__ grid_group this_grid();
__device__ multi_grid_group this_multi_grid();
__device__ coalesced_group coalesced_threads();

template <unsigned Size, class ParentT>
__device__ thread_block_tile<Size, ParentT> tiled_partition(const ParentT &g);
__device__ thread_group tiled_partition(const thread_group &parent,
                                        unsigned tilesz);
__device__ coalesced_group tiled_partition(const coalesced_group &parent,
                                           unsigned tilesz);
template <class Group>
__device__ coalesced_group binary_partition(const Group &tile, bool pred);
template <class Group, class Label>
__device__ coalesced_group labeled_partition(const Group &tile, Label pred);

template <class Group> __device__ void sync(const Group &g);
template <class Group> __device__ void synchronize(const Group &g);
template <class Group> __device__ auto thread_rank(const Group &g) {
  return g.thread_rank();
}
template <class Group> __device__ auto group_size(const Group &g) {
  return g.size();
}

#define __SYNCLINT_OPERATION(name)                                             \
  template <class Value> struct name {                                         \
    __device__ Value operator()(Value, Value) const;                           \
  };
__SYNCLINT_OPERATION(plus)
__SYNCLINT_OPERATION(less)
__SYNCLINT_OPERATION(greater)
__SYNCLINT_OPERATION(bit_and)
__SYNCLINT_OPERATION(bit_or)
__SYNCLINT_OPERATION(bit_xor)

template <class Group, class Value, class Operation>
__device__ Value reduce(const Group &group, Value val, Operation &&op);
#define __SYNCLINT_SCAN(name)                                                  \
  template <class Group, class Value, class... Operation>                      \
  __device__ Value name(const Group &group, Value val, Operation &&...op);     \
  template <class Group, class Atomic, class Value, class... Operation>        \
  __device__ Value name##_update(const Group &group, Atomic &&dst, Value val,  \
                                 Operation &&...op);
__SYNCLINT_SCAN(inclusive_scan)
__SYNCLINT_SCAN(exclusive_scan)
template <class Group, class Atomic, class Value, class Operation>
__device__ void reduce_update_async(const Group &group, Atomic &&dst, Value val,
                                    Operation &&op);
template <class Group, class Target, class Value, class Operation>
__device__ void reduce_store_async(const Group &group, Target &&dst, Value val,
                                   Operation &&op);

template <class Group, class Value, class... Rest>
__device__ size_t memcpy_async(const Group &group, Value *dst, const Rest &...);
template <class Group> __device__ void wait(const Group &group);
template <unsigned Stage, class Group>
__device__ void wait_prior(const Group &group);

template <class Group, class Function, class... Arguments>
__device__ void invoke_one(const Group &group, Function &&fn,
                           Arguments &&...args) {
  if (group.thread_rank() == 0)
    fn(args...);
}
template <class Group, class Function, class... Arguments>
__device__ auto invoke_one_broadcast(const Group &group, Function &&fn,
                                     Arguments &&...args)
    -> __remove_cvref(decltype(fn(args...)));

} // namespace cooperative_groups
