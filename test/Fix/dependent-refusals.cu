// RUN: rm -rf %t && mkdir %t && cd %t && cp %s input.cu
// RUN: exits 2 synclint --fix input.cu | grep 'note: no automatic repair' | uniq \
// RUN:   | FileCheck %s --implicit-check-not=note:
// RUN: diff %s input.cu

struct Cursor {
  int at;
  Cursor() = default;
  __device__ Cursor(const int *from) : at(*from) {}
  __device__ Cursor(int a, int b) : at(a / b) {}
};

template <typename Job> __global__ void two_arguments(Job job, int *out) {
  if (threadIdx.x >= job.size) return;
  // CHECK: :[[@LINE+1]]:10: note: {{.*}} its initialisation cannot be guarded
  Cursor cursor(job.begin, job.end);
  __syncthreads();
  out[threadIdx.x] = cursor.at;
}

// The argument is harmless, but the constructor loads through it.
template <typename T> __global__ void one_argument(T *from, int *out, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:10: note: {{.*}} its initialisation cannot be guarded
  Cursor cursor{from + threadIdx.x};
  __syncthreads();
  out[threadIdx.x] = cursor.at;
}

template <typename T> __global__ void constant_arguments(T *out, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:5: note: {{.*}} its initialisation cannot be guarded
  T pair(1, 2);
  __syncthreads();
  out[threadIdx.x] = pair;
}

template <int... Rows> __global__ void pack(int *data, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:13: note: {{.*}} its initialisation cannot be guarded
  const int cells[] = {data[Rows + threadIdx.x]...};
  __syncthreads();
  data[threadIdx.x] = cells[0];
}

template <typename T> struct Lock {
  T *word;
  __device__ ~Lock() { *word = 0; }
};

template <typename T> __global__ void destructor(T *words, unsigned n) {
  // CHECK: :[[@LINE+1]]:11: note: {{.*}} destructor
  Lock<T> lock{words + threadIdx.x};
  if (threadIdx.x >= n) return;
  __syncthreads();
}

template <typename Rows> __global__ void range(Rows rows, float *data, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:3: note: {{.*}} range-based loop
  for (auto row : rows) {
    data[row] = 0;
    __syncthreads();
  }
}

__global__ void unknown_type(const int *in, int *out, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:11: note: {{.*}} did not parse
  missing value = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = value;
}

__global__ void unknown_name(int *out, unsigned n) {
  if (threadIdx.x >= n) return;
  // CHECK: :[[@LINE+1]]:13: note: {{.*}} did not parse
  const int value = Missing + 1;
  __syncthreads();
  out[threadIdx.x] = value;
}
