// RUN: %check_rewrite

__global__ void twice(float *data, float *values, float *steps, unsigned count) {
  const unsigned t = threadIdx.x;
  if (t >= count) return; // spare threads
  values[t] = data[t];
  __syncthreads();
  if (t == count - 1) return;
  steps[t] = values[t + 1] - values[t];
  __syncthreads();
  // This return skips no barrier.
  if (t == 0) return;
  data[t] = steps[t] - steps[t - 1];
}

__global__ void negations(float *data, int width, int height, float limit) {
  const int x = threadIdx.x, y = threadIdx.y;
  if (x >= width ||
      y >= height) {
    return;
  }
  __syncthreads();
  if (data[x] < limit) return;
  __syncthreads();
  if (!data[y]) return;
  __syncthreads();
}

__global__ void after_work(int *data, int count) {
  const int t = threadIdx.x;
  if (t < count) {
    const int value = data[t];
    if (value < 0) return;
    data[t] = value + 1;
  } else {
    data[t] = 0;
    return;
  }
  __syncthreads();
  data[t] += data[0];
}

__global__ void from_a_search(const int *keys, int *found) {
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column)
      if (keys[row * 4 + column] == threadIdx.x) return;
    ++found[threadIdx.x];
  }
  __syncthreads();
  found[threadIdx.x] += found[0];
}

__global__ void into_the_next_step(float *position, float wall, int steps) {
  float x = position[threadIdx.x];
  for (int s = 0; s < steps; ++s) {
    __syncthreads();
    position[threadIdx.x] = x += position[0];
    if (x > wall) return;
  }
}

__device__ bool with_a_constant(float *tile, unsigned count) {
  if (threadIdx.x >= count) return false;
  tile[threadIdx.x] = 1;
  __syncthreads();
  return tile[0] > 0;
}

__device__ float with_a_value(float *tile, unsigned count) {
  if (threadIdx.x >= count) return tile[count];
  __syncthreads();
  return tile[0];
}
