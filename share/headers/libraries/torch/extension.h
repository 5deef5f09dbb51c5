// Enough of PyTorch for the host code of an extension to reach its launches.
#pragma once

#include "scalars.h"
#include <algorithm>
#include <array>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>
#if __cplusplus >= 201703L
#include <optional>
#endif

// A check that fails does not return, so its condition is a fact at a launch.
#define TORCH_CHECK(condition, ...) ((condition) ? void() : c10::__fail())
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY TORCH_CHECK
#define AT_ASSERT TORCH_CHECK
#define AT_ASSERTM TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define TORCH_CHECK_EQ(a, b) TORCH_CHECK((a) == (b))
#define TORCH_CHECK_NE(a, b) TORCH_CHECK((a) != (b))
#define TORCH_CHECK_LT(a, b) TORCH_CHECK((a) < (b))
#define TORCH_CHECK_LE(a, b) TORCH_CHECK((a) <= (b))
#define TORCH_CHECK_GT(a, b) TORCH_CHECK((a) > (b))
#define TORCH_CHECK_GE(a, b) TORCH_CHECK((a) >= (b))
#define AT_ERROR(...) c10::__fail()
#define TORCH_WARN(...) void()
#define TORCH_WARN_ONCE(...) void()
#define C10_CUDA_CHECK(...) void(__VA_ARGS__)
#define C10_HIP_CHECK C10_CUDA_CHECK
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define THCudaCheck C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK C10_CUDA_CHECK
#define C10_CUDA_KERNEL_LAUNCH_CHECK() void()
#define C10_HIP_KERNEL_LAUNCH_CHECK() void()
#define CUDA_KERNEL_ASSERT(...) assert(__VA_ARGS__)

namespace c10 {

// A parameter that takes any argument, or none.
struct __any {
  __any();
  __any(std::initializer_list<__any>);
  template <class Value> __any(const Value &);
};
#define __SYNCLINT_ANY                                                         \
  (c10::__any = {}, c10::__any = {}, c10::__any = {}, c10::__any = {},         \
   c10::__any = {})

#if __cplusplus >= 201703L
using std::make_optional, std::nullopt, std::optional;
#endif

template <class Value> struct ArrayRef {
  ArrayRef(__any = {}, __any = {});
  ArrayRef(std::initializer_list<Value>);
  template <class Container> ArrayRef(const std::vector<Container> &);
  const Value *begin() const, *end() const, *data() const;
  const Value &operator[](size_t) const, &at(size_t) const, &front() const,
      &back() const;
  size_t size() const;
  bool empty() const,
      equals(__any) const, operator==(__any) const, operator!=(__any) const;
  ArrayRef slice(size_t, size_t = 0) const;
  std::vector<Value> vec() const;
};
using IntArrayRef = ArrayRef<int64_t>;
using IntList = IntArrayRef;
template <class Integer> ArrayRef<Integer> irange(Integer);
template <class First, class Integer> ArrayRef<Integer> irange(First, Integer);

using DeviceIndex = int8_t;
enum class DeviceType : int8_t { CPU, CUDA, HIP, Meta };
enum class MemoryFormat : int8_t {
  Contiguous,
  Preserve,
  ChannelsLast,
  ChannelsLast3d
};
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA,
                     kHIP = DeviceType::HIP;
constexpr int kStrided = 0;

struct Device {
  Device(DeviceType, DeviceIndex = -1);
  Device(const std::string &);
  DeviceType type() const;
  DeviceIndex index() const;
  bool is_cpu() const,
      is_cuda() const, operator==(__any) const, operator!=(__any) const;
};

// What Tensor::dtype() and Tensor::type() return.
struct TypeMeta {
  operator ScalarType() const;
  ScalarType scalarType() const, toScalarType() const;
  size_t itemsize() const;
  bool is_cuda() const;
};
size_t elementSize(ScalarType);
const char *toString(__any);
bool isFloatingType(ScalarType), isComplexType(ScalarType);

struct TensorOptions {
  TensorOptions(__any = {});
  TensorOptions device(__any, __any = {}) const, dtype(__any) const,
      layout(__any) const, memory_format(__any) const,
      pinned_memory(__any) const, requires_grad(__any) const;
  Device device() const;
  TypeMeta dtype() const;
};
TensorOptions device __SYNCLINT_ANY, dtype __SYNCLINT_ANY;

struct Scalar {
  template <class Number, class = decltype(double(Number()))> Scalar(Number);
  template <class Number> Number to() const;
  float toFloat() const;
  double toDouble() const;
  int toInt() const;
  int64_t toLong() const;
};

template <class Value> struct DefaultPtrTraits {
  using PtrType = Value *;
};
template <class Value> struct RestrictPtrTraits {
  using PtrType = Value *__restrict__;
};

// Kernels index these, so they have bodies.
template <class Value, size_t Rank,
          template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
struct TensorAccessor {
  Value *data_;
  const Index *sizes_, *strides_;
  constexpr Value *data() const { return data_; }
  constexpr Index size(Index axis) const { return sizes_[axis]; }
  constexpr Index stride(Index axis) const { return strides_[axis]; }
  constexpr decltype(auto) operator[](Index i) const {
    if constexpr (Rank == 1)
      return data_[i * strides_[0]];
    else
      return TensorAccessor<Value, Rank - 1, Traits, Index>{
          data_ + i * strides_[0], sizes_ + 1, strides_ + 1};
  }
};
template <class Value, size_t Rank,
          template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
struct GenericPackedTensorAccessor {
  Value *data_;
  Index sizes_[Rank], strides_[Rank];
  constexpr Value *data() const { return data_; }
  constexpr Index size(Index axis) const { return sizes_[axis]; }
  constexpr Index stride(Index axis) const { return strides_[axis]; }
  constexpr decltype(auto) operator[](Index i) const {
    return TensorAccessor<Value, Rank, Traits, Index>{data_, sizes_,
                                                      strides_}[i];
  }
};
#define __SYNCLINT_ACCESSOR_OF                                                 \
  template <class Value, size_t Rank,                                          \
            template <class> class Traits = DefaultPtrTraits
__SYNCLINT_ACCESSOR_OF,
    class Index = int64_t > using PackedTensorAccessor =
                      GenericPackedTensorAccessor<Value, Rank, Traits, Index>;
__SYNCLINT_ACCESSOR_OF > using PackedTensorAccessor32 =
    PackedTensorAccessor<Value, Rank, Traits, int32_t>;
__SYNCLINT_ACCESSOR_OF > using PackedTensorAccessor64 =
    PackedTensorAccessor<Value, Rank, Traits, int64_t>;

// What is both a function and a method, and gives a tensor.
#define __SYNCLINT_TENSOR_OPERATIONS(F)                                        \
  F(abs), F(add), F(all), F(any), F(argmax), F(argsort), F(bmm), F(clamp),     \
      F(clone), F(cumsum), F(div), F(exp), F(flatten), F(flip), F(gather),     \
      F(index_select), F(log), F(masked_select), F(matmul), F(mean), F(mm),    \
      F(mul), F(narrow), F(nonzero), F(permute), F(pow), F(reshape),           \
      F(select), F(sigmoid), F(slice), F(softmax), F(sqrt), F(squeeze),        \
      F(sub), F(sum), F(t), F(transpose), F(unsqueeze)

struct Tensor {
  Tensor();
  int64_t dim() const, ndimension() const, numel() const, size(int64_t) const,
      stride(int64_t) const, element_size() const, get_device() const,
      storage_offset() const;
  size_t itemsize() const, nbytes() const;
  IntArrayRef sizes() const, strides() const;
  ScalarType scalar_type() const;
  TypeMeta dtype() const, type() const;
  Device device() const;
  TensorOptions options() const;
  MemoryFormat suggest_memory_format() const;
  bool defined() const, is_complex() const, is_contiguous(__any = {}) const,
      is_cpu() const, is_cuda() const, is_floating_point() const,
      is_sparse() const, requires_grad() const;

  void *data_ptr() const, *mutable_data_ptr() const;
  const void *const_data_ptr() const;
  template <class Value> Value *data() const;
  template <class Value> Value *data_ptr() const;
  template <class Value> Value *mutable_data_ptr() const;
  template <class Value> const Value *const_data_ptr() const;
  template <class Value> Value item() const;
  Scalar item() const;
  template <class Value, size_t Rank>
  TensorAccessor<Value, Rank> accessor() const;
  __SYNCLINT_ACCESSOR_OF,
      class Index = int64_t > PackedTensorAccessor<Value, Rank, Traits, Index>
                              packed_accessor() const;
  __SYNCLINT_ACCESSOR_OF >
      PackedTensorAccessor32<Value, Rank, Traits> packed_accessor32() const;
  __SYNCLINT_ACCESSOR_OF >
      PackedTensorAccessor64<Value, Rank, Traits> packed_accessor64() const;

#define _F(name) name __SYNCLINT_ANY const
  Tensor __SYNCLINT_TENSOR_OPERATIONS(_F), _F(add_), _F(addmm_), _F(contiguous),
      _F(copy_), _F(cpu), _F(cuda), _F(detach), _F(div_), _F(expand),
      _F(expand_as), _F(fill_), _F(index), _F(index_put_), _F(masked_fill_),
      _F(max), _F(min), _F(mul_), _F(new_empty), _F(new_full), _F(new_ones),
      _F(new_zeros), _F(repeat), _F(resize_), _F(resize_as_), _F(squeeze_),
      _F(to), _F(toType), _F(transpose_), _F(type_as), _F(view), _F(view_as),
      _F(zero_);
#undef _F
  std::tuple<Tensor, Tensor> sort __SYNCLINT_ANY const,
      topk __SYNCLINT_ANY const;
  Tensor operator[](__any) const, operator-() const, operator+(__any) const
      ,
      operator-(__any) const, operator*(__any) const, operator/(__any) const
      ,
      operator+=(__any) const, operator*=(__any) const, operator/=(__any) const;
};
using TensorBase = Tensor;
using TensorList = ArrayRef<Tensor>;

struct TensorArg {
  TensorArg(const Tensor &, const char *, int);
};
using CheckedFrom = const char *;
void checkAllSameGPU __SYNCLINT_ANY, checkAllSameType __SYNCLINT_ANY,
    checkSameGPU __SYNCLINT_ANY;

struct DeviceGuard {
  template <class... Arguments> DeviceGuard(const Arguments &...);
};
using OptionalDeviceGuard = DeviceGuard;
using NoGradGuard = DeviceGuard;
Device device_of(__any);

template <class Integer> constexpr Integer ceil_div(Integer a, Integer b) {
  return (a + b - 1) / b;
}
template <class Integer> constexpr Integer round_up(Integer a, Integer b) {
  return ceil_div(a, b) * b;
}

struct PhiloxCudaState {
  uint64_t seed_, offset_;
};

namespace cuda {
struct CUDAStream {
  operator __SYNCLINT_API(Stream_t)() const;
  __SYNCLINT_API(Stream_t) stream() const;
  void synchronize() const;
};
CUDAStream getCurrentCUDAStream(int = -1), getCurrentHIPStream(int = -1),
    getCurrentHIPStreamMasqueradingAsCUDA(int = -1),
    getDefaultCUDAStream(int = -1), getStreamFromPool(bool = false, int = -1);
__SYNCLINT_API(DeviceProp) * getCurrentDeviceProperties(),
    *getDeviceProperties(int);
struct __blas_handle {
  template <class Handle> operator Handle *() const;
};
__blas_handle getCurrentCUDABlasHandle();
int current_device(), warp_size();
using CUDAGuard = DeviceGuard;
using CUDAStreamGuard = DeviceGuard;
using OptionalCUDAGuard = DeviceGuard;
using OptionalHIPGuardMasqueradingAsCUDA = DeviceGuard;
template <class Integer> constexpr Integer ATenCeilDiv(Integer a, Integer b) {
  return ceil_div(a, b);
}
namespace detail {
constexpr int CUDA_NUM_THREADS = 1024;
bool canUse32BitIndexMath(const Tensor &, int64_t = 0);
int GET_BLOCKS(int64_t, int64_t = CUDA_NUM_THREADS);
} // namespace detail
namespace philox {
__device__ std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState);
}
} // namespace cuda
namespace hip = cuda;

} // namespace c10

namespace at {
#define _F(name) name __SYNCLINT_ANY
Tensor __SYNCLINT_TENSOR_OPERATIONS(_F), _F(addmm), _F(arange), _F(cat),
    _F(empty), _F(empty_like), _F(empty_strided), _F(eye), _F(from_blob),
    _F(full), _F(full_like), _F(ones), _F(ones_like), _F(rand), _F(randn),
    _F(stack), _F(tensor), _F(where), _F(zeros), _F(zeros_like);
#undef _F
template <class Value> struct numeric_limits {
  C10_HOST_DEVICE static Value lowest(), max(), lower_bound(), upper_bound();
};
namespace native {
template <class Value, class Index>
__device__ void fastAtomicAdd(Value *, Index, Index, Value, bool);
}
} // namespace at

namespace torch {
using namespace at;
using Dtype = ScalarType;
constexpr ScalarType kI8 = kChar, kU8 = kByte, kI32 = kInt, kI64 = kLong,
                     kF16 = kHalf, kF32 = kFloat, kF64 = kDouble;

struct Library {
  template <class... Arguments> Library &def(const Arguments &...);
  template <class... Arguments> Library &impl(const Arguments &...);
  const char *&doc();
};
} // namespace torch

namespace pybind11 {
using module = torch::Library;
using module_ = torch::Library;
struct arg {
  arg(const char *);
  arg operator=(c10::__any) const;
};
} // namespace pybind11
namespace py = pybind11;

#define __SYNCLINT_JOIN(a, b) a##b
#define __SYNCLINT_MODULE(number, m)                                           \
  static void __SYNCLINT_JOIN(__module, number)(torch::Library & m)
#define PYBIND11_MODULE(name, m) __SYNCLINT_MODULE(__COUNTER__, m)
#define TORCH_LIBRARY(name, m) __SYNCLINT_MODULE(__COUNTER__, m)
#define TORCH_LIBRARY_FRAGMENT(name, m) __SYNCLINT_MODULE(__COUNTER__, m)
#define TORCH_LIBRARY_IMPL(name, key, m) __SYNCLINT_MODULE(__COUNTER__, m)
#define TORCH_FN(function) function
#define TORCH_SELECTIVE_NAME(name) name

// Device helpers. Their bodies show the analysis what they are.
#define __SYNCLINT_GPU_ATOMIC(name)                                            \
  template <class Value>                                                       \
  __device__ Value name(Value *address, __SYNCLINT_AS(Value)) {                \
    return Value(atomicAdd(reinterpret_cast<float *>(address), 0.0f));         \
  }
__SYNCLINT_GPU_ATOMIC(gpuAtomicAdd)
__SYNCLINT_GPU_ATOMIC(gpuAtomicAddNoReturn)
__SYNCLINT_GPU_ATOMIC(gpuAtomicMax)
__SYNCLINT_GPU_ATOMIC(gpuAtomicMin)
__SYNCLINT_GPU_ATOMIC(gpuAtomicMul)
template <class Value, class = decltype(typename Value::from_bits_t())>
__device__ Value atomicAdd(Value *address, __SYNCLINT_AS(Value) value) {
  return gpuAtomicAdd(address, value);
}
template <class Integer> constexpr Integer THCCeilDiv(Integer a, Integer b) {
  return at::ceil_div(a, b);
}
