// RUN: %check_repair

__global__ void grid_stride(float *data, int n) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = first; i < n; i += gridDim.x * blockDim.x) {
    data[i] += 1;
    __syncthreads();
  }
}

__global__ void index_used_again(float *data, int n) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = id; i < n; i += gridDim.x * blockDim.x) {
    __syncthreads();
    data[i] += id;
  }
}

__global__ void strided_while(float *data, unsigned n) {
  unsigned i = threadIdx.x;
  while (i < n) {
    __syncthreads();
    data[i] += 1;
    i += blockDim.x;
  }
}

__global__ void up_to_the_thread(int *values) {
  for (unsigned reach = 1; reach <= threadIdx.x; reach *= 2) {
    const int left = values[threadIdx.x - reach];
    __syncthreads();
    values[threadIdx.x] += left;
    __syncthreads();
  }
}

__global__ void no_evident_bound(const int *passes, float *data) {
  for (int p = 0; p < passes[threadIdx.x]; ++p) {
    data[threadIdx.x] *= 2;
    __syncthreads();
  }
}

struct Node {
  const Node *next;
  float value;
};

// A thread that has reached the end must not follow its pointer again.
__global__ void step_that_loads(const Node *const *heads, float *sums) {
  for (const Node *node = heads[threadIdx.x]; node; node = node->next) {
    __syncthreads();
    if (node->value < 0) continue;
    sums[threadIdx.x] += node->value;
  }
}

__global__ void tested_last(float *data) {
  do {
    data[threadIdx.x] /= 2;
    __syncthreads();
  } while (data[threadIdx.x] > 1);
}

__global__ void break_and_continue(const int *rows, float *data, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    const int row = rows[round * blockDim.x + threadIdx.x];
    if (row == 0) break;
    if (row < 0) continue;
    __syncthreads();
    data[row] += 1;
  }
}

__global__ void uniform_while(float *sums, unsigned count) {
  if (threadIdx.x >= count) return;
  unsigned half = blockDim.x / 2;
  while (half != 0) {
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    __syncthreads();
    half /= 2;
  }
}

// Threads that have left may neither load a bound nor divide for one.
__global__ void bounds_stay_guarded(const int *trips, int count, int size) {
  if (threadIdx.x >= size) return;
  for (int i = 0; i < trips[blockIdx.x]; ++i) __syncthreads();
  const int tiles = count / size;
  for (int i = 0; i < tiles; ++i) __syncthreads();
}

// With a count of zero no thread ran this loop, and its bound wraps.
__global__ void bound_that_wraps(unsigned count) {
  if (threadIdx.x >= count) return;
  for (unsigned i = 0; i < count - 1; ++i) __syncthreads();
}
