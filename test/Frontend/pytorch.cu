// Without PyTorch's headers, every instantiation is still made and judged:
// 4 floating types, 7 types by 2 index types, and 2 cases.
// RUN: exits 1 synclint -v %s 2>&1 | FileCheck %s --implicit-check-not='parse error' --implicit-check-not=warning:
// RUN: exits 1 synclint -v %s -- -nocudainc 2>&1 | FileCheck %s --implicit-check-not='parse error' --implicit-check-not=warning:
// RUN: exits 1 synclint -v %s -- -x hip 2>&1 | FileCheck %s --implicit-check-not='parse error' --implicit-check-not=warning:
// CHECK-DAG: using <torch/extension.h> for the missing 'ATen/ops/zeros.h'
// CHECK-DAG: 20 kernels, {{.*}} 0 not analysed

#include <ATen/ops/zeros.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

template <class scalar_t>
__global__ void rows(torch::PackedTensorAccessor32<scalar_t, 2, torch::RestrictPtrTraits> x) {
  at::acc_type<scalar_t, true> sum = 0;
  for (int i = 0; i < x.size(1); ++i) {
    sum += x[blockIdx.x][i];
    __syncthreads();
  }
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning:
  if (x[blockIdx.x][threadIdx.x] > sum) __syncthreads();
}

template <class scalar_t, class index_t>
__global__ void scatter(scalar_t *out, const index_t *index) {
  gpuAtomicAdd(out + index[threadIdx.x], scalar_t(1));
}

// Safe only because of the check before its launch.
template <class scalar_t> __global__ void strided(scalar_t *x, int64_t n) {
  for (int64_t i = threadIdx.x; i < n; i += 128) __syncthreads();
}

torch::Tensor forward(torch::Tensor x, const at::Tensor &index, std::optional<at::Tensor> bias, int64_t n) {
  TORCH_CHECK(x.is_cuda() && x.dim() == 2, "x has ", x.dim(), " dimensions");
  TORCH_CHECK(n % 128 == 0);
  const at::cuda::OptionalCUDAGuard guard(device_of(x));
  auto stream = at::cuda::getCurrentCUDAStream();
  auto out = torch::zeros({x.size(0), 4}, x.options().dtype(torch::kFloat32)).contiguous();

  AT_DISPATCH_FLOATING_TYPES_AND2(at::ScalarType::Half, at::kBFloat16, x.scalar_type(), "rows", ([&] {
    rows<scalar_t><<<x.size(0), 128, 0, stream>>>(x.packed_accessor32<scalar_t, 2, torch::RestrictPtrTraits>());
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  }));
  AT_DISPATCH_ALL_TYPES(x.type(), "scatter", [&] {
    AT_DISPATCH_INDEX_TYPES(index.scalar_type(), "scatter", [&] {
      scatter<<<1, 128>>>(out.data_ptr<scalar_t>(), index.const_data_ptr<index_t>());
    });
  });
  AT_DISPATCH_SWITCH(x.scalar_type(), "strided", AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES([&] {
    strided<<<1, 128>>>(x.data_ptr<scalar_t>(), n);
  }));
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward, "Forward", py::arg("x")); }
