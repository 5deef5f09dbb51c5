// The built-in headers and the toolkit's accept the same code and give the same
// verdicts on it.
// RUN: exits 1 synclint -v --checks='-cuda-data-race,-cuda-missing-syncwarp,-cuda-un*' %s -- -nocudainc 2>&1 | FileCheck %s --implicit-check-not='parse error' --implicit-check-not='cannot find' --implicit-check-not=warning:
// RUN: %if cuda-toolkit %{ exits 1 synclint -v --checks='-cuda-data-race,-cuda-missing-syncwarp,-cuda-un*' %s 2>&1 | FileCheck %s --implicit-check-not='parse error' --implicit-check-not=warning: %}

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/cub.cuh>
#include <cuComplex.h>
#include <cuda/atomic>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <curand_kernel.h>
#include <math_constants.h>
#include <mma.h>
#include <thrust/device_vector.h>

namespace cg = cooperative_groups;

__global__ void arithmetic(float4 *out, half2 *h, nv_bfloat16 *b, cudaTextureObject_t image, int n) {
  const float4 texel = tex2D<float4>(image, 0.5f, 0.5f);
  h[0] = __hfma2(h[1] + h[2], __floats2half2_rn(texel.x, CUDART_INF_F), __shfl_xor_sync(~0u, h[3], 1));
  b[0] = __float2bfloat16(float(__nv_fp8_e4m3(__low2float(h[0])))) * b[1];
  atomicAdd(&out->x, cuCabsf(make_cuComplex(__expf(texel.y), std::sqrt(texel.z))));
  if (make_int2(n, threadIdx.x).x > __popc(n) + sinf(texel.w)) __syncthreads();
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (__half2float(__low2half(h[threadIdx.x])) > 0) __syncthreads();
}

__global__ void atomics(int *data) {
  cuda::atomic_ref<int, cuda::thread_scope_device> counter(*data);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (counter.fetch_add(1, cuda::memory_order_relaxed)) __syncthreads();
}

__global__ void groups(int *data) {
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  if (cg::reduce(warp, data[block.thread_rank()], cg::plus<int>())) warp.sync();
  if (block.group_index().x) cg::sync(block);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (warp.meta_group_rank() == 0) block.sync();
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (blockIdx.x) cg::this_grid().sync();
}

__global__ void collectives(int *data) {
  using Load = cub::BlockLoad<int, 128, 4>;
  using Scan = cub::BlockScan<int, 128>;
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ union {
    Load::TempStorage load;
    Scan::TempStorage scan;
    Reduce::TempStorage reduce;
  } storage;
  int items[4] = {}, total;
  if (threadIdx.x < 64) Load(storage.load).Load(data, items);
  Scan(storage.scan).ExclusiveSum(items, items, total);
  if (total) __syncthreads();
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (items[0]) data[0] = Reduce(storage.reduce).Sum(items);
}

__global__ void matrices(half *a, float *c) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> left;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(sum, 0.0f);
  store_matrix_sync(c, sum, 16, mem_row_major);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (threadIdx.x & 1) load_matrix_sync(left, a, 16);
}

__global__ void draws(curandStateMtgp32 *shared, float *out) {
  curandState own;
  curand_init(1, threadIdx.x, 0, &own);
  if (threadIdx.x < 8) out[0] = curand_uniform(&own);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (threadIdx.x < 8) out[1] = curand_normal(shared + blockIdx.x);
}

void host() {
  cudaStream_t stream;
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  thrust::device_vector<int> data(512);
  collectives<<<properties.multiProcessorCount, 128, 0, stream>>>(thrust::raw_pointer_cast(data.data()));
  if (cudaError_t error = cudaGetLastError()) puts(cudaGetErrorString(error));
}
