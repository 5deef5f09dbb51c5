// Cooperative groups, CUB and cuRAND.
//
// REQUIRES: cuda-toolkit
// RUN: env -u SYNCLINT_CUDA_PATH expect %s -- -arch=sm_90a

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <cuda/barrier>
#include <curand_kernel.h>
namespace cg = cooperative_groups;

// Even a whole block that returns hangs a grid barrier.
__global__ void block_leaves_grid(int blocks) {
  if (blockIdx.x >= blocks) return;
  cg::sync(cg::this_grid()); // expect: barrier-after-return
}

// A global flag that is ordered by grid barriers.
__global__ void grid_convergence(int *changed) {
  cg::grid_group grid = cg::this_grid();
  for (;;) {
    grid.sync();
    if (*changed == 0) break;
    grid.sync();
    if (grid.thread_rank() == 0) --*changed;
  }
}

// A shared flag, and a block's vote, differ between blocks.
__global__ void shared_flag_and_grid(const int *in) {
  __shared__ int flag;
  if (threadIdx.x == 0) flag = in[blockIdx.x];
  __syncthreads();
  if (flag) cg::this_grid().sync(); // expect: divergent-barrier
}

// Sizes are uniform across the grid, and a grid-stride loop is not.
__global__ void grid_sizes(int n) {
  cg::grid_group grid = cg::this_grid();
  for (size_t base = 0; base < n; base += grid.size()) grid.sync();
  for (size_t i = grid.block_rank(); i < n; i += grid.num_blocks()) grid.sync(); // expect: divergent-barrier
}

// A cluster's index is uniform across it, with the cluster's size as a fact.
__global__ void __cluster_dims__(2, 1, 1) cluster_pairs(unsigned pairs) {
  if (blockIdx.x / 2 < pairs) cg::this_cluster().sync();
  if (blockIdx.x < pairs) cg::this_cluster().sync(); // expect: divergent-barrier
}

// The cluster barrier in PTX.
__global__ void cluster_ptx() {
  if (threadIdx.x < 32) asm volatile("barrier.cluster.arrive.aligned;"); // expect: divergent-barrier
  asm volatile("barrier.cluster.wait.aligned;");
}

// A tile's vote, broadcast and reduction are uniform across it, but a scan is not.
__global__ void tile_results(const int *in) {
  auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  int v = in[threadIdx.x];
  if (tile.any(v)) tile.sync();
  if (tile.shfl(v, 0)) tile.sync();
  if (cg::reduce(tile, v, cg::plus<int>())) tile.sync();
  if (cg::inclusive_scan(tile, v)) tile.sync(); // expect: divergent-warp-sync
  __syncthreads();
}

// What is uniform across a small tile is not across a larger one.
__global__ void nested_tiles(const int *in) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto quad = cg::tiled_partition<4>(warp);
  if (warp.any(in[threadIdx.x])) quad.sync();
  if (quad.any(in[threadIdx.x])) warp.sync(); // expect: divergent-warp-sync
  __syncthreads();
}

// A small tile's barrier excuses lanes that left, and its reduction does not.
__global__ void tile_after_return(int *data, int n) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  if (threadIdx.x >= n) return;
  tile.sync();
  data[threadIdx.x] = cg::reduce(tile, data[threadIdx.x], cg::plus<int>()); // expect: divergent-warp-sync
}

// A wide tile excuses nobody, not even a whole warp.
__global__ void wide_tile(int warps) {
  auto tile = cg::tiled_partition<64>(cg::this_thread_block());
  if (tile.meta_group_rank() == 0) tile.sync();
  if (threadIdx.x / 32 >= warps) return;
  tile.sync(); // expect: divergent-warp-sync
}

// Making a wide tile syncs its parent.
__global__ void wide_partition() {
  if (threadIdx.x < 64) cg::tiled_partition<64>(cg::this_thread_block()); // expect: divergent-barrier
}
void run_wide_partition() { wide_partition<<<1, 256>>>(); }

// Making a small one does not.
__global__ void small_partition(int *out) {
  if (threadIdx.x & 1) out[0] = cg::tiled_partition<8>(cg::this_thread_block()).thread_rank();
  __syncthreads();
}

// The members of a partition agree on its predicate.
__global__ void partitioned(const int *in) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  bool odd = in[threadIdx.x] & 1;
  auto side = cg::binary_partition(warp, odd);
  if (odd) side.sync();
  __syncthreads();
}

// Each member copies a share, and waiting syncs the group.
__global__ void copy_by_leader(const float *in) {
  __shared__ float tile[64];
  cg::thread_block block = cg::this_thread_block();
  if (block.thread_rank() == 0) cg::memcpy_async(block, tile, in, sizeof tile); // expect: divergent-barrier
  cg::wait(block);
}

// The split barrier waits in its second half.
__global__ void split_barrier() {
  cg::thread_block block = cg::this_thread_block();
  auto token = block.barrier_arrive();
  if (block.thread_index().x == 0) block.barrier_wait(static_cast<decltype(token) &&>(token)); // expect: divergent-barrier
}

// cuda::barrier counts arrivals from anywhere.
__global__ void arrivals_in_roles() {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  if (threadIdx.x == 0) init(&ready, blockDim.x);
  __syncthreads();
  if (threadIdx.x < 32) (void)ready.arrive(); else ready.arrive_and_wait();
}

// Only thread 0 has a block reduction's result.
__global__ void reduce_result(const int *in) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage temp;
  if (Reduce(temp).Sum(in[threadIdx.x]) > 0) __syncthreads(); // expect: divergent-barrier
}

// A direct load has no barrier, and a transposing one has.
__global__ void load_algorithms(int *data, int n) {
  using Direct = cub::BlockLoad<int, 128, 4>;
  using Transposing = cub::BlockLoad<int, 128, 4, cub::BLOCK_LOAD_TRANSPOSE>;
  __shared__ Direct::TempStorage direct;
  __shared__ Transposing::TempStorage transposing;
  int items[4];
  if (threadIdx.x < n) Direct(direct).Load(data, items);
  if (threadIdx.x < n) Transposing(transposing).Load(data, items); // expect: divergent-barrier
}

// A warp-transposing store needs only warps, unless it is given a count.
__global__ void store_algorithms(int *data, int n) {
  using Store = cub::BlockStore<int, 128, 4, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  __shared__ Store::TempStorage temp;
  int items[4] = {};
  if (threadIdx.x < 64) Store(temp).Store(data, items);
  if (threadIdx.x < 64) Store(temp).Store(data, items, n); // expect: divergent-barrier
}

// Loaded items differ between threads.
__global__ void loaded_items(int *data) {
  using Load = cub::BlockLoad<int, 128, 4>;
  __shared__ Load::TempStorage temp;
  int items[4] = {};
  Load(temp).Load(data, items);
  if (items[0]) __syncthreads(); // expect: divergent-barrier
}

// A sort holds barriers.
__global__ void sort_after_return(int n) {
  using Sort = cub::BlockRadixSort<int, 128, 2>;
  __shared__ Sort::TempStorage temp;
  int keys[2] = {};
  if (threadIdx.x * 2 >= n) return;
  Sort(temp).Sort(keys); // expect: barrier-after-return
}

// Only the first warp runs a scan's prefix callback.
struct WaitingPrefix {
  __device__ int operator()(int total) {
    __syncthreads();
    return total;
  }
};
__global__ void barrier_in_callback(int *data) {
  using Scan = cub::BlockScan<int, 128>;
  __shared__ Scan::TempStorage temp;
  WaitingPrefix prefix;
  Scan(temp).ExclusiveSum(data[threadIdx.x], data[threadIdx.x], prefix); // expect: divergent-barrier
}

// A logical warp of eight lanes.
__global__ void logical_warps(int *data, int rows) {
  using Reduce = cub::WarpReduce<int, 8>;
  __shared__ Reduce::TempStorage temp[16];
  if (threadIdx.x / 8 < rows) data[0] = Reduce(temp[threadIdx.x / 8]).Sum(data[threadIdx.x]);
  __syncthreads();
  if (threadIdx.x / 4 < rows) data[0] = Reduce(temp[threadIdx.x / 8]).Sum(data[threadIdx.x]); // expect: divergent-warp-sync
  __syncthreads();
}

// A warp scan's aggregate is uniform across the warp only.
__global__ void warp_aggregate(int *data) {
  using Scan = cub::WarpScan<int>;
  __shared__ Scan::TempStorage temp[4];
  int offset, total;
  Scan(temp[threadIdx.x / 32]).ExclusiveSum(data[threadIdx.x], offset, total);
  if (total) __syncwarp();
  if (total) __syncthreads(); // expect: divergent-barrier
}

// Only the Mersenne Twister's draws hold barriers.
__global__ void generators(curandState *own, curandStateMtgp32 *common, float *out) {
  if (threadIdx.x & 1) out[0] = curand_uniform(own + threadIdx.x);
  if (threadIdx.x & 1) out[1] = curand_normal(common + blockIdx.x); // expect: divergent-barrier
}

// A draw is as uniform as its state.
__global__ void sameSeed(unsigned long long seed) {
  curandStatePhilox4_32_10_t state;
  curand_init(seed, blockIdx.x, 0, &state);
  while (curand_uniform(&state) < 0.9f) __syncthreads();
}
__global__ void sharedState(curandState *states) {
  while (curand_uniform(&states[blockIdx.x]) < 0.9f) __syncthreads(); // expect: divergent-barrier
}
__global__ void roulette(unsigned long long seed) {
  curandState state;
  curand_init(seed, threadIdx.x, 0, &state);
  while (curand_uniform(&state) < 0.9f) __syncthreads(); // expect: divergent-barrier
}

// In a template that is never instantiated, a helper's group is still the tile
// that it was given, and its constants are those of the call.
namespace never_instantiated {
template <int Count, class Group> __device__ void sumAll(float *values, Group &group) {
  for (int i = 0; i < Count; ++i)
    values[i] = cg::reduce(group, values[i], cg::plus<float>());
}
template <int Count> __global__ void perWarp(float *values, const int *lengths) {
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  for (int i = 0; i < lengths[warp.meta_group_rank()]; ++i)
    sumAll<Count>(values, warp);
}

template <int Width = 32> __device__ int everyLane(int holds) {
  if (Width == 32) return __all_sync(~0u, holds);
  return __shfl_xor_sync(~0u, holds, 1, Width) && holds;
}
template <int Count> __global__ void twoStages(const int *in) {
  __shared__ int flags[32];
  if (threadIdx.x < 32) flags[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  const int flag = flags[threadIdx.x % 32];
  if (everyLane(flag)) __syncthreads();
}
} // namespace never_instantiated
