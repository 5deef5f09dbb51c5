// RUN: %check_rewrite

__global__ void work_first(float *sums) {
  for (int half = 64; half > 0; half /= 2) {
    if (threadIdx.x < half) {
      sums[threadIdx.x] += sums[threadIdx.x + half];
      __syncthreads();
    }
  }
}

__global__ void evaluated_once(int *counts) {
  if (counts[threadIdx.x] > 0) {
    counts[threadIdx.x] = 0;
    __syncthreads();
    counts[threadIdx.x + 1024] = counts[0];
  }
}

__global__ void already_a_flag(float *data) {
  const bool positive = data[threadIdx.x] > 0;
  if (positive) {
    __syncthreads();
    data[threadIdx.x] = 0;
  }
}

// The else arm's store is what the other arm waits for.
__global__ void else_goes_first(const float *in, float *out, unsigned count) {
  __shared__ float tile[1025];
  if (threadIdx.x < count) {
    tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = tile[threadIdx.x ^ 1];
  } else {
    tile[threadIdx.x] = 0;
  }
}

__global__ void both_arms(float *left, float *right) {
  const unsigned t = threadIdx.x / 2;
  if (threadIdx.x % 2) {
    left[t] = 1;
    __syncthreads();
    left[t + 512] = right[t];
  } else {
    right[t] = 2;
    __syncthreads();
    right[t + 512] = left[t];
  }
}

__global__ void nested(float *data, unsigned count, bool smooth, int passes) {
  const unsigned t = threadIdx.x;
  if (t < count) {
    if (smooth) {
      data[t] *= 0.5f;
      __syncthreads();
    }
#pragma unroll 2
    for (int pass = 0; pass < passes; ++pass) {
      if (data[t] > 1) {
        data[t] -= 1;
        __syncthreads();
        data[t + 1024] = data[0];
      }
      __syncthreads();
    }
  }
}

__global__ void in_a_uniform_switch(float *data, int mode) {
  switch (mode) {
  case 0:
    data[threadIdx.x] = 0;
    if (threadIdx.x < 5) {
      __syncthreads();
      data[threadIdx.x] = 1;
    }
    break;
  default:
    break;
  }
}

__global__ void nothing_but_a_barrier(int *tickets) {
  if (atomicAdd(tickets, 1) == 0) __syncthreads();
}
