// CUB's and hipCUB's block and warp collectives. The analysis goes by the names
// of the classes, their algorithms and the parameters that are named here.
#pragma once

#include "vendor_types.h"

#ifdef __HIP__
#define HIPCUB_WARP_THREADS __AMDGCN_WAVEFRONT_SIZE__
namespace hipcub {
#else
#define CUB_VERSION 200700
#define CUB_PTX_ARCH __CUDA_ARCH__
#define CUB_PTX_WARP_THREADS 32
#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_RUNTIME_FUNCTION __host__ __device__
#define CubDebug(error) (error)
#define CubDebugExit(error) (error)
namespace cub {
#endif

struct NullType {};
template <int Value> struct Int2Type {
  enum { VALUE = Value };
};
template <int Number> struct Log2 {
  enum { VALUE = Log2<(Number + 1) / 2>::VALUE + 1 };
};
template <> struct Log2<1> {
  enum { VALUE = 0 };
};
template <class Value> struct Uninitialized {
  alignas(Value) char storage[sizeof(Value)];
  __SYNCLINT_BOTH Value &Alias();
};
template <class Key_, class Value_> struct KeyValuePair {
  using Key = Key_;
  using Value = Value_;
  Key key;
  Value value;
  KeyValuePair() = default;
  constexpr KeyValuePair(const Key &key, const Value &value)
      : key(key), value(value) {}
};
template <class Value> struct DoubleBuffer {
  Value *d_buffers[2];
  int selector;
  __SYNCLINT_BOTH DoubleBuffer(Value * = nullptr, Value * = nullptr);
  __SYNCLINT_BOTH Value *Current(), *Alternate();
};

#define __SYNCLINT_FUNCTOR(name, Result)                                       \
  struct name {                                                                \
    template <class Value, class Other>                                        \
    __SYNCLINT_BOTH Result operator()(const Value &, const Other &) const;     \
  };
__SYNCLINT_FUNCTOR(Sum, Value)
__SYNCLINT_FUNCTOR(Difference, Value)
__SYNCLINT_FUNCTOR(Min, Value)
__SYNCLINT_FUNCTOR(Max, Value)
__SYNCLINT_FUNCTOR(ArgMin, Value)
__SYNCLINT_FUNCTOR(ArgMax, Value)
__SYNCLINT_FUNCTOR(Equality, bool)
__SYNCLINT_FUNCTOR(Inequality, bool)

__device__ inline unsigned LaneId() {
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) %
         warpSize;
}
__device__ inline void CTA_SYNC() { __syncthreads(); }

enum CacheLoadModifier {
  LOAD_DEFAULT,
  LOAD_CA,
  LOAD_CG,
  LOAD_CS,
  LOAD_CV,
  LOAD_LDG,
  LOAD_VOLATILE
};
enum CacheStoreModifier {
  STORE_DEFAULT,
  STORE_WB,
  STORE_CG,
  STORE_CS,
  STORE_WT,
  STORE_VOLATILE
};
template <CacheLoadModifier Modifier, class Value>
__device__ Value ThreadLoad(const Value *pointer) {
  if (Modifier == LOAD_VOLATILE || Modifier == LOAD_CV)
    return const_cast<const Value &>(
        *static_cast<const volatile Value *>(pointer));
  return *pointer;
}
template <CacheStoreModifier, class Value, class Other>
__device__ void ThreadStore(Value *pointer, Other value) {
  *pointer = value;
}

#define __SYNCLINT_DIRECT(layout, ...)                                         \
  template <__VA_ARGS__ class Input, class Value, int Items, class... Rest>    \
  __device__ void LoadDirect##layout(int rank, Input, Value(&)[Items],         \
                                     Rest...);                                 \
  template <__VA_ARGS__ class Output, class Value, int Items, class... Rest>   \
  __device__ void StoreDirect##layout(int rank, Output, Value(&)[Items],       \
                                      Rest...);
__SYNCLINT_DIRECT(Blocked, )
__SYNCLINT_DIRECT(WarpStriped, )
__SYNCLINT_DIRECT(Striped, int Threads, )

// Its size matters to programs that lay out shared memory with it.
#define __SYNCLINT_COLLECTIVE(name, bytes)                                     \
  struct TempStorage {                                                         \
    alignas(16) char storage[bytes];                                           \
  };                                                                           \
  TempStorage *__storage;                                                      \
  __device__ name();                                                           \
  __device__ name(TempStorage &temp_storage);
// A method that writes only arrays, which it gets here as pointers.
#define __SYNCLINT_METHOD(name)                                                \
  template <class... Arguments> __device__ void name(Arguments...);
#define __SYNCLINT_BLOCK_YZ int BLOCK_DIM_Y = 1, int BLOCK_DIM_Z = 1, int = 0

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
template <class T, int BLOCK_DIM_X,
          BlockReduceAlgorithm ALGORITHM = BLOCK_REDUCE_WARP_REDUCTIONS,
          __SYNCLINT_BLOCK_YZ>
struct BlockReduce {
  __SYNCLINT_COLLECTIVE(BlockReduce, 32 * sizeof(T))
  __device__ T Sum(T input), Sum(T input, int num_valid);
  template <int Items> __device__ T Sum(T (&inputs)[Items]);
  template <class Op> __device__ T Reduce(T input, Op reduction_op);
  template <class Op>
  __device__ T Reduce(T input, Op reduction_op, int num_valid);
  template <int Items, class Op>
  __device__ T Reduce(T (&inputs)[Items], Op reduction_op);
};

// Declares a scan that may end in an aggregate or in a prefix callback.
#define __SYNCLINT_BLOCK_SCAN(parameters, name, ...)                           \
  template <__SYNCLINT_LIST parameters> __device__ void name(__VA_ARGS__);     \
  template <__SYNCLINT_LIST parameters>                                        \
  __device__ void name(__VA_ARGS__, T &block_aggregate);                       \
  template <__SYNCLINT_LIST parameters, class Callback,                        \
            char (*)[!__is_same(Callback, T)] = nullptr>                       \
  __device__ void name(__VA_ARGS__, Callback &block_prefix_callback_op);
#define __SYNCLINT_BLOCK_SCANS(kind)                                           \
  __SYNCLINT_BLOCK_SCAN((class = void), kind##Sum, T input, T &output)         \
  __SYNCLINT_BLOCK_SCAN((int Items), kind##Sum, T(&input)[Items],              \
                        T(&output)[Items])                                     \
  __SYNCLINT_BLOCK_SCAN((class Op, __SYNCLINT_CALLABLE(Op)), kind##Scan,       \
                        T input, T &output, Op scan_op)                        \
  __SYNCLINT_BLOCK_SCAN((int Items, class Op, __SYNCLINT_CALLABLE(Op)),        \
                        kind##Scan, T(&input)[Items], T(&output)[Items],       \
                        Op scan_op)                                            \
  __SYNCLINT_BLOCK_SCAN((class Op, __SYNCLINT_CALLABLE(Op)), kind##Scan,       \
                        T input, T &output, T initial_value, Op scan_op)       \
  __SYNCLINT_BLOCK_SCAN((int Items, class Op, __SYNCLINT_CALLABLE(Op)),        \
                        kind##Scan, T(&input)[Items], T(&output)[Items],       \
                        T initial_value, Op scan_op)
// Tells an operator from an initial value.
#define __SYNCLINT_CALLABLE(Op) char (*)[!__is_convertible(Op, T)] = nullptr

enum BlockScanAlgorithm {
  BLOCK_SCAN_RAKING,
  BLOCK_SCAN_RAKING_MEMOIZE,
  BLOCK_SCAN_WARP_SCANS
};
template <class T, int BLOCK_DIM_X,
          BlockScanAlgorithm ALGORITHM = BLOCK_SCAN_RAKING, __SYNCLINT_BLOCK_YZ>
struct BlockScan {
  __SYNCLINT_COLLECTIVE(BlockScan, BLOCK_DIM_X * sizeof(T))
  __SYNCLINT_BLOCK_SCANS(Inclusive)
  __SYNCLINT_BLOCK_SCANS(Exclusive)
};

#define __SYNCLINT_LOADS                                                       \
  template <class Input>                                                       \
  __device__ void Load(Input, T(&items)[ITEMS_PER_THREAD]);                    \
  template <class Input, class... Default>                                     \
  __device__ void Load(Input, T(&items)[ITEMS_PER_THREAD], int valid_items,    \
                       Default...);
#define __SYNCLINT_STORES                                                      \
  template <class Output>                                                      \
  __device__ void Store(Output, T(&items)[ITEMS_PER_THREAD]);                  \
  template <class Output>                                                      \
  __device__ void Store(Output, T(&items)[ITEMS_PER_THREAD], int valid_items);
#define __SYNCLINT_TRANSFERS(Verb, VERB, methods)                              \
  enum Block##Verb##Algorithm{BLOCK_##VERB##_DIRECT,                           \
                              BLOCK_##VERB##_STRIPED,                          \
                              BLOCK_##VERB##_VECTORIZE,                        \
                              BLOCK_##VERB##_TRANSPOSE,                        \
                              BLOCK_##VERB##_WARP_TRANSPOSE,                   \
                              BLOCK_##VERB##_WARP_TRANSPOSE_TIMESLICED};       \
  template <class T, int BLOCK_DIM_X, int ITEMS_PER_THREAD,                    \
            Block##Verb##Algorithm ALGORITHM = BLOCK_##VERB##_DIRECT,          \
            __SYNCLINT_BLOCK_YZ>                                               \
  struct Block##Verb {                                                         \
    __SYNCLINT_COLLECTIVE(Block##Verb,                                         \
                          ALGORITHM < BLOCK_##VERB##_TRANSPOSE                 \
                              ? 1                                              \
                              : BLOCK_DIM_X * ITEMS_PER_THREAD * sizeof(T))    \
    methods                                                                    \
  };                                                                           \
  enum Warp##Verb##Algorithm{WARP_##VERB##_DIRECT, WARP_##VERB##_STRIPED,      \
                             WARP_##VERB##_VECTORIZE,                          \
                             WARP_##VERB##_TRANSPOSE};                         \
  template <class T, int ITEMS_PER_THREAD,                                     \
            Warp##Verb##Algorithm ALGORITHM = WARP_##VERB##_DIRECT,            \
            int LOGICAL_WARP_THREADS = warpSize, int = 0>                      \
  struct Warp##Verb {                                                          \
    __SYNCLINT_COLLECTIVE(Warp##Verb,                                          \
                          LOGICAL_WARP_THREADS * ITEMS_PER_THREAD * sizeof(T)) \
    methods                                                                    \
  };
__SYNCLINT_TRANSFERS(Load, LOAD, __SYNCLINT_LOADS)
__SYNCLINT_TRANSFERS(Store, STORE, __SYNCLINT_STORES)

template <class T, int BLOCK_DIM_X, int ITEMS_PER_THREAD,
          bool WARP_TIME_SLICING = false, __SYNCLINT_BLOCK_YZ>
struct BlockExchange {
  __SYNCLINT_COLLECTIVE(BlockExchange,
                        BLOCK_DIM_X * ITEMS_PER_THREAD * sizeof(T))
  __SYNCLINT_METHOD(BlockedToStriped)
  __SYNCLINT_METHOD(BlockedToWarpStriped)
  __SYNCLINT_METHOD(ScatterToBlocked)
  __SYNCLINT_METHOD(ScatterToStriped)
  __SYNCLINT_METHOD(ScatterToStripedFlagged)
  __SYNCLINT_METHOD(ScatterToStripedGuarded)
  __SYNCLINT_METHOD(StripedToBlocked)
  __SYNCLINT_METHOD(WarpStripedToBlocked)
};

template <class KeyT, int BLOCK_DIM_X, int ITEMS_PER_THREAD,
          class ValueT = NullType, int RADIX_BITS = 4,
          bool MEMOIZE_OUTER_SCAN = true,
          BlockScanAlgorithm INNER_SCAN_ALGORITHM = BLOCK_SCAN_WARP_SCANS,
          int SMEM_CONFIG = 1, __SYNCLINT_BLOCK_YZ>
struct BlockRadixSort {
  __SYNCLINT_COLLECTIVE(BlockRadixSort,
                        BLOCK_DIM_X * ITEMS_PER_THREAD * sizeof(KeyT))
  __SYNCLINT_METHOD(Sort)
  __SYNCLINT_METHOD(SortBlockedToStriped)
  __SYNCLINT_METHOD(SortDescending)
  __SYNCLINT_METHOD(SortDescendingBlockedToStriped)
};

template <int BLOCK_DIM_X, int RADIX_BITS, bool IS_DESCENDING,
          bool MEMOIZE_OUTER_SCAN = true,
          BlockScanAlgorithm INNER_SCAN_ALGORITHM = BLOCK_SCAN_WARP_SCANS,
          int SMEM_CONFIG = 1, __SYNCLINT_BLOCK_YZ>
struct BlockRadixRank {
  __SYNCLINT_COLLECTIVE(BlockRadixRank, BLOCK_DIM_X << RADIX_BITS)
  __SYNCLINT_METHOD(RankKeys)
};

template <class KeyT, int BLOCK_DIM_X, int ITEMS_PER_THREAD,
          class ValueT = NullType, __SYNCLINT_BLOCK_YZ>
struct BlockMergeSort {
  __SYNCLINT_COLLECTIVE(BlockMergeSort,
                        BLOCK_DIM_X * ITEMS_PER_THREAD * sizeof(KeyT))
  __SYNCLINT_METHOD(Sort)
  __SYNCLINT_METHOD(StableSort)
};

template <class T, int BLOCK_DIM_X, __SYNCLINT_BLOCK_YZ>
struct BlockDiscontinuity {
  __SYNCLINT_COLLECTIVE(BlockDiscontinuity, 2 * BLOCK_DIM_X * sizeof(T))
  __SYNCLINT_METHOD(FlagHeads)
  __SYNCLINT_METHOD(FlagHeadsAndTails)
  __SYNCLINT_METHOD(FlagTails)
};

template <class T, int BLOCK_DIM_X, __SYNCLINT_BLOCK_YZ>
struct BlockAdjacentDifference {
  __SYNCLINT_COLLECTIVE(BlockAdjacentDifference, 2 * BLOCK_DIM_X * sizeof(T))
  __SYNCLINT_METHOD(SubtractLeft)
  __SYNCLINT_METHOD(SubtractLeftPartialTile)
  __SYNCLINT_METHOD(SubtractRight)
  __SYNCLINT_METHOD(SubtractRightPartialTile)
};

template <class T, int BLOCK_DIM_X, __SYNCLINT_BLOCK_YZ> struct BlockShuffle {
  __SYNCLINT_COLLECTIVE(BlockShuffle, BLOCK_DIM_X * sizeof(T))
  __device__ void Offset(T input, T &output, int distance = 1),
      Rotate(T input, T &output, unsigned distance = 1);
  template <int Items>
  __device__ void Down(T (&input)[Items], T (&prev)[Items]);
  template <int Items>
  __device__ void Down(T (&input)[Items], T (&prev)[Items], T &block_prefix);
  template <int Items> __device__ void Up(T (&input)[Items], T (&prev)[Items]);
  template <int Items>
  __device__ void Up(T (&input)[Items], T (&prev)[Items], T &block_suffix);
};

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };
template <class T, int BLOCK_DIM_X, int ITEMS_PER_THREAD, int BINS,
          BlockHistogramAlgorithm ALGORITHM = BLOCK_HISTO_SORT,
          __SYNCLINT_BLOCK_YZ>
struct BlockHistogram {
  __SYNCLINT_COLLECTIVE(BlockHistogram,
                        BLOCK_DIM_X * ITEMS_PER_THREAD * sizeof(T))
  __SYNCLINT_METHOD(Composite)
  __SYNCLINT_METHOD(Histogram)
  __SYNCLINT_METHOD(InitHistogram)
};

template <class ItemT, int BLOCK_DIM_X, int RUNS_PER_THREAD,
          int DECODED_ITEMS_PER_THREAD, class DecodedOffsetT = unsigned,
          __SYNCLINT_BLOCK_YZ>
struct BlockRunLengthDecode {
  struct TempStorage {
    ItemT storage[BLOCK_DIM_X * RUNS_PER_THREAD];
  };
#define __SYNCLINT_RUNS(...)                                                   \
  template <class Length>                                                      \
  __device__ BlockRunLengthDecode(                                             \
      __VA_ARGS__ ItemT(&run_values)[RUNS_PER_THREAD],                         \
      Length(&run_offsets)[RUNS_PER_THREAD]);                                  \
  template <class Length, class Total>                                         \
  __device__ BlockRunLengthDecode(                                             \
      __VA_ARGS__ ItemT(&run_values)[RUNS_PER_THREAD],                         \
      Length(&run_lengths)[RUNS_PER_THREAD], Total &total_decoded_size);
  __SYNCLINT_RUNS()
  __SYNCLINT_RUNS(TempStorage &temp_storage, )
  __SYNCLINT_METHOD(RunLengthDecode)
};

template <class T, int LOGICAL_WARP_THREADS = warpSize, int = 0>
struct WarpReduce {
  __SYNCLINT_COLLECTIVE(WarpReduce, 1)
  __device__ T Sum(T input), Sum(T input, int valid_items), Max(T input),
      Min(T input);
  template <class Op> __device__ T Reduce(T input, Op reduction_op);
  template <class Op>
  __device__ T Reduce(T input, Op reduction_op, int valid_items);
  template <class... Rest> __device__ T HeadSegmentedSum(T input, Rest...);
  template <class... Rest> __device__ T TailSegmentedSum(T input, Rest...);
  template <class... Rest> __device__ T HeadSegmentedReduce(T input, Rest...);
  template <class... Rest> __device__ T TailSegmentedReduce(T input, Rest...);
};

#define __SYNCLINT_WARP_SCAN(parameters, name, ...)                            \
  template <__SYNCLINT_LIST parameters> __device__ void name(__VA_ARGS__);     \
  template <__SYNCLINT_LIST parameters>                                        \
  __device__ void name(__VA_ARGS__, T &warp_aggregate);
#define __SYNCLINT_WARP_SCANS(kind)                                            \
  __SYNCLINT_WARP_SCAN((class = void), kind##Sum, T input, T &output)          \
  __SYNCLINT_WARP_SCAN((class Op, __SYNCLINT_CALLABLE(Op)), kind##Scan,        \
                       T input, T &output, Op scan_op)                         \
  __SYNCLINT_WARP_SCAN((class Op, __SYNCLINT_CALLABLE(Op)), kind##Scan,        \
                       T input, T &output, T initial_value, Op scan_op)
template <class T, int LOGICAL_WARP_THREADS = warpSize, int = 0>
struct WarpScan {
  __SYNCLINT_COLLECTIVE(WarpScan, 1)
  __SYNCLINT_WARP_SCANS(Inclusive)
  __SYNCLINT_WARP_SCANS(Exclusive)
  template <class... Rest>
  __device__ void Scan(T input, T &inclusive_output, T &exclusive_output,
                       Rest...);
  __device__ T Broadcast(T input, unsigned src_lane);
};

template <class InputT, int ITEMS_PER_THREAD,
          int LOGICAL_WARP_THREADS = warpSize, int = 0>
struct WarpExchange {
  __SYNCLINT_COLLECTIVE(WarpExchange, LOGICAL_WARP_THREADS * ITEMS_PER_THREAD *
                                          sizeof(InputT))
  __SYNCLINT_METHOD(BlockedToStriped)
  __SYNCLINT_METHOD(ScatterToStriped)
  __SYNCLINT_METHOD(StripedToBlocked)
};

template <class KeyT, int ITEMS_PER_THREAD, int LOGICAL_WARP_THREADS = warpSize,
          class ValueT = NullType, int = 0>
struct WarpMergeSort {
  __SYNCLINT_COLLECTIVE(WarpMergeSort,
                        LOGICAL_WARP_THREADS * ITEMS_PER_THREAD * sizeof(KeyT))
  __SYNCLINT_METHOD(Sort)
  __SYNCLINT_METHOD(StableSort)
};

// Shuffles of a value of any type.
#define __SYNCLINT_CUB_SHUFFLE(name, intrinsic, ...)                           \
  template <int Lanes, class Value>                                            \
  __device__ Value name(Value input, int lane,                                 \
                        __VA_ARGS__ __lane_mask member_mask) {                 \
    int &word = reinterpret_cast<int &>(input);                                \
    word = intrinsic(member_mask, word, lane, Lanes);                          \
    return input;                                                              \
  }
__SYNCLINT_CUB_SHUFFLE(ShuffleIndex, __shfl_sync, )
__SYNCLINT_CUB_SHUFFLE(ShuffleUp, __shfl_up_sync, int, )
__SYNCLINT_CUB_SHUFFLE(ShuffleDown, __shfl_down_sync, int, )

// The device-wide algorithms launch none of the user's kernels.
#define __SYNCLINT_ALGORITHMS(name, ...)                                       \
  struct name {                                                                \
    static __SYNCLINT_BOTH __SYNCLINT_API(Error_t) __VA_ARGS__;                \
  };
#define __SYNCLINT_SORTS                                                       \
  SortKeys(...), SortKeysDescending(...), SortPairs(...),                      \
      SortPairsDescending(...), StableSortKeys(...), StableSortPairs(...)
#define __SYNCLINT_REDUCTIONS                                                  \
  ArgMax(...), ArgMin(...), Max(...), Min(...), Reduce(...), ReduceByKey(...), \
      Sum(...)
__SYNCLINT_ALGORITHMS(DeviceHistogram, HistogramEven(...), HistogramRange(...))
__SYNCLINT_ALGORITHMS(DeviceMergeSort, __SYNCLINT_SORTS)
__SYNCLINT_ALGORITHMS(DevicePartition, Flagged(...), If(...))
__SYNCLINT_ALGORITHMS(DeviceRadixSort, __SYNCLINT_SORTS)
__SYNCLINT_ALGORITHMS(DeviceReduce, __SYNCLINT_REDUCTIONS)
__SYNCLINT_ALGORITHMS(DeviceRunLengthEncode, Encode(...), NonTrivialRuns(...))
__SYNCLINT_ALGORITHMS(DeviceScan, ExclusiveScan(...), ExclusiveSum(...),
                      InclusiveScan(...), InclusiveSum(...))
__SYNCLINT_ALGORITHMS(DeviceSegmentedRadixSort, __SYNCLINT_SORTS)
__SYNCLINT_ALGORITHMS(DeviceSegmentedReduce, __SYNCLINT_REDUCTIONS)
__SYNCLINT_ALGORITHMS(DeviceSegmentedSort, __SYNCLINT_SORTS)
__SYNCLINT_ALGORITHMS(DeviceSelect, Flagged(...), If(...), Unique(...))

} // namespace cub
