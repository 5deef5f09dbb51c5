// Launches, and the other facts about shapes and arguments.
//
// RUN: expect %s -- -arch=sm_90a

#include <assert.h>
#include <stdlib.h>

// A host condition that dominates the launch is a fact.
__global__ void checked_by_host(unsigned n) {
  if (blockIdx.x * blockDim.x + threadIdx.x >= n) return;
  __syncthreads();
}
void run_checked(unsigned n) {
  if (n % 128 != 0) abort();
  checked_by_host<<<n / 128, 128>>>(n);
}

// So is an assertion on the host.
__global__ void asserted_by_host(int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) __syncthreads();
}
void run_asserted(int n) {
  assert(n % 64 == 0);
  asserted_by_host<<<1, 64>>>(n);
}

// One that does not dominate it is not.
__global__ void checked_on_one_path(int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) __syncthreads(); // expect: divergent-barrier
}
void run_one_path(int n, bool strict) {
  if (strict && n % 64 != 0) return;
  checked_on_one_path<<<1, 64>>>(n);
}

// Nor is one about a value that has since changed.
__global__ void changed_after_check(int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) __syncthreads(); // expect: divergent-barrier
}
void adjust(int *n);
void run_changed(int n) {
  if (n % 64 != 0) return;
  adjust(&n);
  changed_after_check<<<1, 64>>>(n);
}

// The block is as wide as the argument.
__global__ void one_thread_per_column(int columns) {
  if (threadIdx.x >= columns) return;
  __syncthreads();
}
void run_columns(int rows, int columns) { one_thread_per_column<<<rows, columns>>>(columns); }

// The block is at most as wide as the argument.
__global__ void capped_width(int columns) {
  if (threadIdx.x < columns) __syncthreads();
}
void run_capped(int columns) { capped_width<<<1, columns < 256 ? columns : 256>>>(columns); }

// The block is rounded up to whole warps.
__global__ void rounded_width(int columns) {
  if (threadIdx.x < columns) __syncthreads(); // expect: divergent-barrier
}
void run_rounded(int columns) { rounded_width<<<1, (columns + 31) / 32 * 32>>>(columns); }

// A grid that is rounded down has no partial block.
__global__ void grid_rounded_down(int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  __syncthreads();
}
void run_down(int width, int height) {
  dim3 block(16, 16), grid;
  grid.x = width / block.x;
  grid.y = height / block.y;
  if (width > 0 && height > 0) grid_rounded_down<<<grid, block>>>(width, height);
}

// A host helper rounds the length up.
__global__ void padded_by_helper(unsigned n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n) __syncthreads();
}
inline unsigned round_up(unsigned v, unsigned to) { return (v + to - 1) / to * to; }
void run_padded(unsigned n) { padded_by_helper<<<round_up(n, 128) / 128, 128>>>(round_up(n, 128)); }

// Each case of a switch launches its own instantiation.
template <unsigned Block> __global__ void sized() {
  if (threadIdx.x < Block) __syncthreads();
}
void run_sized(unsigned threads) {
  switch (threads) {
  case 64: sized<64><<<1, threads>>>(); break;
  case 128: sized<128><<<1, threads>>>(); break;
  }
}

// A loop launches with growing blocks.
__global__ void growing() {
  if (threadIdx.x < 64) __syncthreads(); // expect: divergent-barrier
}
void run_growing() {
  for (int threads = 32; threads <= 256; threads *= 2) growing<<<1, threads>>>();
}

// Any other use of a kernel is a launch that is not known.
__global__ void registered() {
  if (threadIdx.x < 64) __syncthreads(); // expect: divergent-barrier
}
void remember(void (*)());
void run_registered() { registered<<<1, 64>>>(); remember(registered); }

// An occupancy query is no use.
__global__ void queried() {
  if (threadIdx.x < 64) __syncthreads();
}
void run_queried() {
  int blocks;
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, queried);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, queried, 64, 0);
  queried<<<blocks, 64>>>();
}

// cudaLaunchKernel takes the arguments by address.
__global__ void by_address(int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) __syncthreads();
}
void run_by_address() {
  int n = 512;
  void *arguments[] = {&n};
  cudaLaunchKernel((const void *)by_address, dim3(1), dim3(128), arguments, 0, nullptr);
}

// cudaLaunchKernelEx takes the shape in a record.
__global__ void by_configuration(int n) {
  if (threadIdx.x < n) __syncthreads();
}
void run_configured() {
  cudaLaunchConfig_t config = {};
  config.gridDim = 4;
  config.blockDim = dim3(96);
  cudaLaunchKernelEx(&config, by_configuration, 96);
}

// A cooperative launch with too wide a block.
__global__ void cooperative() {
  if (threadIdx.x < 64) __syncthreads(); // expect: divergent-barrier
}
void run_cooperative() { cudaLaunchCooperativeKernel((void *)cooperative, 2, 128, nullptr); }

// Either of two kernels may be launched.
__global__ void narrow_choice() {
  if (threadIdx.x < 64) __syncthreads(); // expect: divergent-barrier
}
__global__ void wide_choice() {
  if (threadIdx.x < 128) __syncthreads();
}
void run_choice(bool wide) { (wide ? wide_choice : narrow_choice)<<<1, 128>>>(); }

// An argument in a record.
struct Extent { int rows, columns; };
__global__ void record_argument(Extent extent) {
  if (threadIdx.x >= extent.columns) return;
  __syncthreads();
}
void run_record(int rows) { record_argument<<<rows, 32>>>({rows, 32}); }

// A block of one thread cannot diverge.
__global__ void single_thread(const int *in) {
  if (in[threadIdx.x]) __syncthreads();
}
void run_single(const int *in) { single_thread<<<8, 1>>>(in); }

// No block is wider than 1024, nor deeper than 64.
__global__ void legal_shapes() {
  if (threadIdx.x < 1024 && threadIdx.z < 64 && threadIdx.y < blockDim.y) __syncthreads();
}

// An axis that is read may have any extent.
__global__ void reads_y(int rows) {
  if (blockIdx.y * blockDim.y + threadIdx.y >= rows) return;
  __syncthreads(); // expect: barrier-after-return
}

// Unsigned arithmetic wraps, so the first thread alone fails this test.
__global__ void unsigned_wraps() {
  if (threadIdx.x - 1 < blockDim.x) __syncthreads(); // expect: divergent-barrier
}

// Signed arithmetic does not.
__global__ void signed_does_not(int n) {
  if (n + (int)threadIdx.x >= n) __syncthreads();
}

// The grid's extent fits an int.
__global__ void index_is_not_negative() {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < 0) return;
  __syncthreads();
}

// A tile is loaded in strides of a two-dimensional block.
__global__ void tile_strides() {
  for (int i = threadIdx.y * 16 + threadIdx.x; i < 1024; i += 256) __syncthreads();
  for (int row = threadIdx.y; row < 18; row += 16) __syncthreads(); // expect: divergent-barrier
}
void run_tiles() { tile_strides<<<1, dim3(16, 16)>>>(); }

// A narrow index wraps within the block.
__global__ void narrow_index() {
  unsigned char rank = threadIdx.x;
  if (rank == threadIdx.x) __syncthreads(); // expect: divergent-barrier
}
void run_narrow() { narrow_index<<<1, 512>>>(); }
