// RUN: %check_rewrite

__global__ void initialisers(const float *in, const float4 *wide, float *out,
                             const unsigned char *bytes, int n) {
  if (threadIdx.x >= n) return;
  __shared__ float tile[1024];
  const int next = (threadIdx.x + 1) % blockDim.x;
  const int share = 1024 / n;
  const float *row = in + bytes[threadIdx.x];
  const auto small = bytes[next];
  const float4 four = wide[threadIdx.x];
  float pair[2] = {in[0], 1.0f}, sum = 0, &mine = tile[threadIdx.x];
  __syncthreads();
  mine = sum + next + share + *row + small + four.x + pair[0];
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x];
}

__global__ void within_a_phase(const int *order, float *data, int n) {
  if (threadIdx.x < n) {
    const int at = order[threadIdx.x];
    const float value = data[at];
    data[at] = 0;
    __syncthreads();
    data[threadIdx.x] = value;
  }
}

__global__ void reached_by_pointer(float *data, int n) {
  if (threadIdx.x < n) {
    float cell = data[threadIdx.x];
    float *at = &cell;
    __syncthreads();
    data[threadIdx.x] = *at;
  }
}

// Neither `value` may hide the outer one, once their braces are gone.
__global__ void same_names(float *data, float value) {
  if (threadIdx.x % 2) {
    const float value = data[0];
    __syncthreads();
    data[threadIdx.x] = value;
  } else {
    const float value = data[1];
    __syncthreads();
    data[threadIdx.x] = -value;
  }
  data[threadIdx.x] += value;
}

#define alive 1
namespace taken {
__device__ int present;

__global__ void new_names(int *active) {
  if (active[threadIdx.x] != alive) return;
  __syncthreads();
}
} // namespace taken

template <typename T, typename Index>
__global__ void dependent(const T *in, T *out, Index count) {
  const Index i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const T mine = in[i];
  T sum = 0;
  __syncthreads();
  out[i] = sum + mine;
}
template __global__ void dependent(const float *, float *, long);
template __global__ void dependent(const int *, int *, int);

template <typename T> __global__ void never_instantiated(T *data, int count) {
  if (threadIdx.x < count) {
    auto mine = data[threadIdx.x];
    __syncthreads();
    data[count - threadIdx.x] = mine;
  }
}
