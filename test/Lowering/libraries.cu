// The toolkit's headers and the built-in ones give the same operations.
//
// DEFINE: %{check} = SYNCLINT_DUMP_IR=1 synclint --no-cache %s -- -arch=sm_90 2>&1 | FileCheck %s
// RUN: env SYNCLINT_CUDA_PATH=none %{check}
// RUN: %if cuda-toolkit %{ env %{check} %}
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cub/block/block_reduce.cuh>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
namespace cg = cooperative_groups;

// CHECK-LABEL: groups:
__global__ void groups(const float *in) {
  __shared__ float tile[128];
  // CHECK: asynccopy {{.*}} name="__pipeline_memcpy_async()"
  // CHECK: commitcopies
  // CHECK: awaitcopies
  __pipeline_memcpy_async(tile, in, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  // CHECK: asynccopy
  // CHECK-NEXT: commitcopies
  // CHECK: [[TWO:%[0-9]+]] = const.s64 value=2
  // CHECK-NEXT: awaitcopies [[TWO]]
  // CHECK: sync
  cg::memcpy_async(cg::this_thread_block(), tile, in, sizeof(tile));
  cg::wait_prior<2>(cg::this_thread_block());
  // CHECK: commitcopies
  // CHECK: commitcopies
  // CHECK: [[ONE:%[0-9]+]] = cast.s64 {{.*}} folded=1
  // CHECK-NEXT: awaitcopies [[ONE]]
  auto pipe = cuda::make_pipeline();
  pipe.producer_commit();
  pipe.producer_commit();
  pipe.consumer_wait();
}

// CHECK-LABEL: barriers:
__global__ void barriers(const float *in) {
  __shared__ float tile[128];
  __shared__ cuda::barrier<cuda::thread_scope_block> done;
  // CHECK: barrierinit
  if (threadIdx.x == 0) init(&done, blockDim.x);
  __syncthreads();
  // CHECK-NOT: barrieropaque
  // CHECK: asynccopy {{.*}} completion=3
  cuda::memcpy_async(cg::this_thread_block(), tile, in, cuda::aligned_size_t<4>(512), done);
  // CHECK: barrierexpect
  // CHECK: barrierarrive
  // CHECK: barriertest.b1 {{.*}} Blocks
  done.wait(cuda::device::barrier_arrive_tx(done, 1, 64));
  // CHECK: barrierarrive.u64 {{.*}} Drops
  done.arrive_and_drop();
}

// CHECK-LABEL: stages:
__global__ void stages() {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  // CHECK-COUNT-4: barrierinit
  // CHECK: sync
  auto pipe = cuda::make_pipeline(cg::this_thread_block(), &state);
  // CHECK: [[ODD:%[0-9]+]] = cast.s64 {{.*}} folded=1
  // CHECK-NEXT: barriertest.b1 [[EMPTY:%[0-9]+]] [[ODD]] Parity Blocks
  pipe.producer_acquire();
  // CHECK: barriertrack [[FULL:%[0-9]+]]
  // CHECK: barrierarrive.u64 [[FULL]]
  pipe.producer_commit();
  // CHECK: [[EVEN:%[0-9]+]] = cast.s64 {{.*}} folded=0
  // CHECK-NEXT: barriertest.b1 %{{[0-9]+}} [[EVEN]] Parity Blocks
  pipe.consumer_wait();
}

// CHECK-LABEL: collective:
__global__ void collective(float *data) {
  using Reduce = cub::BlockReduce<float, 128>;
  __shared__ Reduce::TempStorage scratch;
  // CHECK: store.{{.*}} name="scratch"
  // CHECK: sync
  // CHECK: load.{{.*}} name="scratch"
  data[0] = Reduce(scratch).Sum(data[1]);
}
