// A repair is right in the configurations that were not parsed, too. Whichever
// one is parsed, the repair is the same.
// RUN: %check_rewrite
// RUN: cp %s other.cu
// RUN: synclint --fix other.cu -- -DOTHER -DDTYPE=int -DSTEP=0
// RUN: diff -u %s.fixed other.cu
// RUN: synclint --no-cache input.cu -- -DOTHER -DDTYPE=int -DSTEP=0

#ifndef DTYPE
#define DTYPE float
#endif
#ifndef STEP
#define STEP 4
#endif

#ifdef OTHER
typedef float depth_t;
typedef unsigned index_t;
constexpr int Group = 0;
#define ROW(i) rows[i]
#define FIRST rows[0]
#define OUTSIDE(i) i < 2 || i >= n
#else
typedef unsigned short depth_t;
typedef int index_t;
constexpr int Group = 8;
#define ROW(i) (i)
#define FIRST 0
#define OUTSIDE(i) (i >= n)
#endif

#define TWICE(i) (2 * (i))
typedef float real;
using distance_t = depth_t;
struct Sample {
  distance_t z;
};

__global__ void type_from_macro(const DTYPE *in, DTYPE *out, const float *w, int n) {
  int i = threadIdx.x;
  if (i < n) {
    DTYPE v = in[i];
    const DTYPE converted = w[i];
    float wide = in[i];
    __syncthreads();
    out[i] = v - converted;
    out[i + n] = wide;
  }
}

__global__ void hoisted(const DTYPE *in, DTYPE *out, int n) {
  int i = threadIdx.x;
  if (i >= n) return;
  out[i] = in[0];
  DTYPE v = in[i];
  out[i + n] = v;
  __syncthreads();
  out[i] = v;
}

__device__ DTYPE result(const DTYPE *in, int n) {
  if (threadIdx.x >= n) return in[0];
  __syncthreads();
  return in[1];
}
__global__ void uses_result(DTYPE *data, int n) { data[threadIdx.x + 2] = result(data, n); }

// A NaN is neither below `far` nor at or above it.
__global__ void type_from_typedef(depth_t *d, depth_t far) {
  depth_t z = d[threadIdx.x];
  if (z >= far) return;
  auto next = d[threadIdx.x + 1];
  __syncthreads();
  d[threadIdx.x] = next;
}

__global__ void through_declarations(Sample *samples) {
  const auto z = samples[threadIdx.x].z;
  if (z > 100) return;
  __syncthreads();
  samples[threadIdx.x].z = z;
}

// Another file may instantiate it for float.
template <typename T> __global__ void type_from_parameter(T *d, T far) {
  if (d[threadIdx.x] >= far) return;
  T next = d[threadIdx.x + 1];
  __syncthreads();
  d[threadIdx.x] = next;
}
template __global__ void type_from_parameter(int *, int);

__device__ int rowOf(const int *rows, int i) {
#ifdef OTHER
  return rows[i];
#else
  return i;
#endif
}

__global__ void may_load(float *out, const int *rows, int n) {
  int i = threadIdx.x;
  if (i >= n) return;
  const int row = ROW(i);
  const int shifted = i + FIRST;
  const int called = rowOf(rows, i);
  __syncthreads();
  out[row] = shifted + called;
}

__global__ void may_divide_by_zero(int *out, int n) {
  int i = threadIdx.x;
  if (i >= n) return;
  const int step = i / STEP;
  const int group = i % Group;
  __syncthreads();
  out[i] = step + group;
}

__global__ void may_lack_parentheses(int *out, int n) {
  int i = threadIdx.x;
  if (OUTSIDE(i)) return;
  __syncthreads();
  out[i] = 0;
}

// With an unsigned counter, only the threads' leaving ends this loop.
__global__ void may_be_unsigned(int *out, int n) {
  if (threadIdx.x >= n) return;
  for (index_t k = 7; k >= 0; --k) {
    if (out[k] == threadIdx.x) return;
    __syncthreads();
  }
}

// What is the same in every configuration keeps the plain forms.
__global__ void unconditional(const real *in, real *out, int n) {
  int i = threadIdx.x;
  if (i >= n) return;
  const int at = TWICE(i);
  real v = in[at];
  __syncthreads();
  out[at] = v;
}

__global__ void work_left_out(int *out, int n) {
  if (threadIdx.x >= n) return;
  __syncthreads();
#ifdef OTHER
  out[threadIdx.x] = 1;
#endif
}

// A conditional around the whole function changes nothing inside it.
#ifndef WITHOUT_COUNTS
typedef int count_t;
__global__ void same_arm(count_t *out, count_t n) {
  count_t i = threadIdx.x;
  if (i >= n) return;
  __syncthreads();
  out[i] = 0;
}
#endif
