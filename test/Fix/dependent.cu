// In a template with no instantiation, some expressions have no type, and
// constructors and operators are not resolved.
// RUN: %check_rewrite

struct Window {
  int first, last;
  __device__ Window(int a, int b) : first(a), last(b) {}
};

template <typename Job> __global__ void within_a_run(Job job, float *data) {
  if (threadIdx.x >= job.size) return;
  Window window(job.begin, job.end);
  data[window.first] = data[window.last];
  __syncthreads();
}

template <typename T> __global__ void parentheses(T *data, unsigned n) {
  if (threadIdx.x >= n) return;
  T none{}, one(1), mine(data[threadIdx.x]);
  auto next(data[threadIdx.x + 1]);
  __syncthreads();
  data[threadIdx.x] = none + one + mine + next;
}

template <typename Index> __global__ void counters(float *data, unsigned n) {
  if (threadIdx.x >= n) return;
  const Index count(4);
  for (Index i(0); i < count - 1; ++i) {
    data[threadIdx.x] += i;
    __syncthreads();
  }
}

template <typename T> __global__ void captures(T *data, T scale, unsigned n) {
  if (threadIdx.x >= n) return;
  auto scaled = [scale](auto value) { return value * scale; };
  __syncthreads();
  data[threadIdx.x] = scaled(data[0]);
}

template <typename Rows, typename... Terms>
__global__ void packs_and_ranges(float *data, Rows rows, unsigned n, Terms... terms) {
  if (threadIdx.x >= n) return;
  const int count = sizeof...(terms);
  for (auto [row, weight] : rows) data[row] += (weight * ... * terms);
  __syncthreads();
  data[threadIdx.x] = combine(count, terms...);
}
