// Warp collectives, masks, and barriers with a count.
//
// RUN: expect %s -- -arch=sm_90a

#include <mma.h>

// With no visible launch, blockDim.x is whole warps.
__global__ void warp_per_row(const float *in, float *out, int rows) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize;
  if (row >= rows) return;
  float v = in[threadIdx.x];
  for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d);
  out[row] = v;
}

// So a row of the block is whole warps too.
__global__ void row_is_warps() {
  if (threadIdx.y == 0) __syncwarp();
  __syncthreads();
}

// A block of 48 splits a warp between two blocks' worth of indices.
__global__ void ragged_global_warp(int warps) {
  if ((blockIdx.x * blockDim.x + threadIdx.x) / 32 < warps) __syncwarp(); // expect: divergent-warp-sync
  __syncthreads();
}
void run_ragged(int warps) { ragged_global_warp<<<4, 48>>>(warps); }

// A plane of 8 by 4 threads is one warp.
__global__ void plane_is_warp() {
  if (threadIdx.z == 0) __syncwarp();
  __syncthreads();
  if (threadIdx.y == 0) __syncwarp(); // expect: divergent-warp-sync
  __syncthreads();
}
void run_planes() { plane_is_warp<<<1, dim3(8, 4, 2)>>>(); }

// Lanes that do not exist are excused.
__global__ void partial_warp(int *out) {
  if (threadIdx.x >= 32) out[threadIdx.x] = __ballot_sync(~0u, out[0]);
  __syncthreads();
}
void run_partial(int *out) { partial_warp<<<1, 40>>>(out); }

// The same collective in both arms pairs up.
__global__ void same_in_both_arms(float *data) {
  float v = data[threadIdx.x];
  if (threadIdx.x & 1) v = __shfl_xor_sync(~0u, v * 2, 1); else v = __shfl_xor_sync(~0u, v, 1);
  data[threadIdx.x] = v;
  __syncthreads();
}

// Different ones do not.
__global__ void different_in_each_arm(int *data) {
  if (threadIdx.x & 1)
    data[0] = __ballot_sync(~0u, data[1]); // expect: divergent-warp-sync
  else
    __syncwarp();
}

// Disjoint masks, one for each arm.
__global__ void mask_per_arm() {
  if (threadIdx.x % 32 < 8) __syncwarp(0xffu); else __syncwarp(~0xffu);
  __syncthreads();
}

// A lane calls with a mask that leaves it out.
__global__ void outside_mask(float *data) {
  data[threadIdx.x] = __shfl_sync(0xffffu, data[threadIdx.x], 0); // expect: divergent-warp-sync
}

// Each group of eight computes its own mask.
__global__ void group_masks(const int *lengths, float *out) {
  unsigned mask = 0xffu << (threadIdx.x & 24);
  float v = 0.0f;
  for (int i = 0; i < lengths[threadIdx.x / 8]; ++i) v += __shfl_xor_sync(mask, v, 1, 8);
  out[threadIdx.x] = v;
  __syncthreads();
}

// A lane that left is read, but the value is dropped.
__global__ void unused_shuffle(float *data, int n) {
  if (threadIdx.x >= n) return;
  __shfl_down_sync(~0u, data[threadIdx.x], 1);
}

// Lanes that left are the highest, and a shuffle up reads lower ones.
__global__ void scan_after_return(int *data, int n) {
  if (threadIdx.x >= n) return;
  int v = data[threadIdx.x];
  for (int d = 1; d < 32; d *= 2) {
    int below = __shfl_up_sync(~0u, v, d);
    if (threadIdx.x % 32 >= d) v += below;
  }
  data[threadIdx.x] = v;
}

// The last lane may have left.
__global__ void last_lane_after_return(int *data, int n) {
  if (threadIdx.x >= n) return;
  data[threadIdx.x] = __shfl_sync(~0u, data[threadIdx.x], 31); // expect: divergent-warp-sync
}

// Lanes that leave a loop early go on to another collective.
__global__ void loop_then_collective(int *data, int n) {
  int count = 0;
  for (int i = threadIdx.x; i < n; i += 32) count += __popc(__ballot_sync(~0u, data[i])); // expect: divergent-warp-sync
  data[threadIdx.x] = __shfl_sync(~0u, count, 0);
}

// With nothing after the loop they leave, and are excused.
__global__ void loop_then_exit(int *data, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) data[i] = __any_sync(~0u, data[i]);
}

// A mask shrinks as lanes finish.
__global__ void shrinking_mask(int *data, int n) {
  unsigned mask = __ballot_sync(~0u, threadIdx.x < n);
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    data[i] = __popc(__ballot_sync(mask, data[i]));
    mask = __ballot_sync(mask, i + blockDim.x < n);
  }
  __syncthreads();
}

// The other arm uses the complement of a ballot.
__global__ void complement_mask(const int *in) {
  bool odd = in[threadIdx.x] & 1;
  unsigned mask = __ballot_sync(~0u, odd);
  if (odd) __syncwarp(mask); else __syncwarp(~mask);
  __syncthreads();
}

// A loop over the bits of a ballot is uniform.
__global__ void each_set_lane(int *data) {
  for (unsigned left = __ballot_sync(~0u, data[threadIdx.x]); left; left &= left - 1)
    data[threadIdx.x] += __shfl_sync(~0u, threadIdx.x, __ffs(left) - 1);
  __syncthreads();
}

// A full butterfly gives every lane the maximum.
__global__ void butterfly_maximum(const int *lengths) {
  int longest = lengths[threadIdx.x];
  for (int d = 16; d > 0; d >>= 1) longest = max(longest, __shfl_xor_sync(~0u, longest, d));
  for (int i = 0; i < longest; ++i) __syncwarp();
  __syncthreads();
}

// One that is a step short does not.
__global__ void half_butterfly(const int *lengths) {
  int longest = lengths[threadIdx.x];
  for (int d = 8; d > 0; d >>= 1) longest = max(longest, __shfl_xor_sync(~0u, longest, d));
  for (int i = 0; i < longest; ++i) __syncwarp(); // expect: divergent-warp-sync
  __syncthreads();
}

// Reductions and all-matches are uniform; any-matches are not.
__global__ void reductions_and_matches(const int *in) {
  int same;
  if (__reduce_max_sync(~0u, in[threadIdx.x]) > 0) __syncwarp();
  if (__match_all_sync(~0u, in[threadIdx.x], &same) && same) __syncwarp();
  if (__match_any_sync(~0u, in[threadIdx.x]) & 1) __syncwarp(); // expect: divergent-warp-sync
  __syncthreads();
}

// In a block of one warp, a vote is uniform across the block.
__global__ void one_warp_block(const int *in) {
  if (__any_sync(~0u, in[threadIdx.x])) __syncthreads();
}
void run_one_warp(const int *in) { one_warp_block<<<4, 32>>>(in); }

// A flag for each warp, ordered by a warp barrier.
__global__ void flag_per_warp(int *queue) {
  __shared__ int ticket[32];
  if (threadIdx.x % 32 == 0) ticket[threadIdx.x / 32] = atomicAdd(queue, 1);
  __syncwarp();
  if (ticket[threadIdx.x / 32] > 0) __syncwarp();
  __syncthreads();
}

// wmma excuses no lane, though whole warps may leave.
__global__ void matrix_store(float *out, int warps, int n) {
  using namespace nvcuda::wmma;
  fragment<accumulator, 16, 16, 16, float> sum;
  if (threadIdx.x / 32 >= warps) return;
  if (threadIdx.x & 1) fill_fragment(sum, 0.0f);
  store_matrix_sync(out, sum, 16, mem_row_major);
  if (threadIdx.x >= n) return;
  store_matrix_sync(out, sum, 16, mem_row_major); // expect: divergent-warp-sync
}

// Nor does ldmatrix.
__global__ void matrix_load(unsigned *out, unsigned address, int n) {
  if (threadIdx.x < n)
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(*out) : "r"(address)); // expect: divergent-warp-sync
}

// A warpgroup is four warps.
__global__ void warpgroup_roles() {
  if (threadIdx.x / 128 == 1) asm volatile("wgmma.fence.sync.aligned;");
  if (threadIdx.x / 64 == 1) asm volatile("wgmma.commit_group.sync.aligned;"); // expect: divergent-warp-sync
}
void run_warpgroups() { warpgroup_roles<<<1, 256>>>(); }

// Shuffles and warp barriers in PTX have masks too.
__global__ void ptx_masks(int *data) {
  if (threadIdx.x % 32 < 16) asm volatile("bar.warp.sync 0xffff;");
  if (threadIdx.x % 32 < 16)
    asm volatile("shfl.sync.bfly.b32 %0, %0, 1, 31, 0xffffffff;" : "+r"(data[threadIdx.x])); // expect: divergent-warp-sync
  __syncthreads();
}

// An election chooses one lane.
__global__ void elected() {
  unsigned leader;
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.u32 %0, 1, 0, p; }" : "=r"(leader));
  if (leader) __syncwarp(); // expect: divergent-warp-sync
  __syncthreads();
}

// A barrier under a PTX predicate.
__global__ void predicated_barrier() {
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %0, 0; @p bar.sync 0; }" :: "r"(threadIdx.x)); // expect: divergent-barrier
}

// Unaligned barriers in two arms pair up.
__global__ void unaligned_arms() {
  if (threadIdx.x < 32) asm volatile("barrier.sync 0;"); else asm volatile("barrier.sync 0;");
}

// Producers arrive and consumers wait, and together they make the count.
__global__ void producers_and_consumers() {
  if (threadIdx.x < 32) asm volatile("bar.arrive 1, 128;"); else asm volatile("bar.sync 1, 128;");
}
void run_roles() { producers_and_consumers<<<1, 128>>>(); }

// The two roles use different ids.
__global__ void wrong_id() {
  if (threadIdx.x >= 32) asm volatile("bar.sync 1, 128;"); // expect: divergent-barrier
  else asm volatile("bar.arrive 2, 32;");
}
void run_wrong_id() { wrong_id<<<1, 128>>>(); }

// The id and the count come through a helper.
__device__ void named_sync(int id, int count) { asm volatile("bar.sync %0, %1;" :: "r"(id), "r"(count)); }
__global__ void count_through_helper() {
  if (threadIdx.x < 64) named_sync(1, 64);
  if (threadIdx.x < 64) named_sync(2, 96); // expect: divergent-barrier
}
void run_helper() { count_through_helper<<<1, 128>>>(); }

// A count that is not known is taken to be right.
__global__ void unknown_count(int warps) {
  if (threadIdx.x / 32 < warps) __barrier_sync_count(1, warps * 32);
}

// The upper half of the warp reads the lower, though the width is 16.
__global__ void butterflyIntoEarlierSegment(int *data) {
  if (threadIdx.x < 16) return;
  data[threadIdx.x] = __shfl_xor_sync(~0u, data[0] + threadIdx.x, 16, 16); // expect: divergent-warp-sync
}

// The last warp may be partial, and then counts fewer lanes.
__global__ void voteOfPartialWarp() {
  if (__ballot_sync(~0u, 1) == ~0u) __syncthreads(); // expect: divergent-barrier
}

__global__ void maskFromTable(int *data, unsigned row) {
  const unsigned masks[2] = {0xff, 0xffff};
  __syncwarp(masks[row % 2]); // expect: divergent-warp-sync
}

// One cause, so the collective is a note of the barrier's warning.
__global__ void barrierAndCollectiveBehindOneBranch(int *data, unsigned n) {
  if (threadIdx.x >= n) return;
  __syncthreads(); // expect: barrier-after-return
  data[threadIdx.x] = __shfl_down_sync(~0u, data[threadIdx.x], 1);
}

__device__ unsigned rotate(unsigned first, unsigned second, int turns) {
  return turns == 0 ? first : rotate(second, first, turns - 1);
}
__global__ void maskThroughRecursion(const int *data, int turns) {
  const unsigned odd = __ballot_sync(~0u, data[threadIdx.x] & 1);
  if (data[threadIdx.x] & 1) __syncwarp(rotate(odd, odd, turns));
  __syncthreads();
  if (data[threadIdx.x] & 1) __syncwarp(rotate(odd, ~0u, turns)); // expect: divergent-warp-sync
  __syncthreads();
}

__global__ void maskInFilledArray(int value) {
  const unsigned low = __ballot_sync(~0u, threadIdx.x % 32 < 8);
  unsigned masks[3] = {};
  for (int k = 0; k < 3; ++k) masks[k] = low;
  if (threadIdx.x % 32 < 8) __syncwarp(masks[2]);
  __syncthreads();
  if (threadIdx.x % 32 < 4) __syncwarp(masks[1]); // expect: divergent-warp-sync
  __syncthreads();
}

__global__ void maskThatTheLoopLeavesEmpty() {
  unsigned masks[3] = {};
  for (int k = 0; k < 2; ++k) masks[k] = ~0u;
  __syncwarp(masks[2]); // expect: divergent-warp-sync
}

struct Halves {
  unsigned low, high;
};
__global__ void maskThroughMemberPointer() {
  Halves halves = {0xffff, 0xffff0000};
  unsigned Halves::*chosen = &Halves::low;
  if (threadIdx.x % 32 < 16) __syncwarp(halves.*chosen);
  chosen = &Halves::high;
  if (threadIdx.x % 32 < 16) __syncwarp(halves.*chosen); // expect: divergent-warp-sync
}

// Each round votes on the next, so the mask always fits.
__global__ void maskRenewedInLoop(int *data, int n) {
  int i = threadIdx.x;
  for (unsigned mask = __ballot_sync(~0u, i < n); i < n; mask = __ballot_sync(mask, i < n)) {
    data[i] = __shfl_sync(mask, data[i], 0);
    i += blockDim.x;
  }
  __syncthreads();
}

// Only the arm that comes from memory is taken on trust.
__global__ void maskPartlyFromMemory(const unsigned *table, bool listed) {
  __syncwarp(listed ? table[threadIdx.x] : ~0u);
  __syncwarp(listed ? table[threadIdx.x] : 0xffffu); // expect: divergent-warp-sync
}
