// RUN: expect %s -- -arch=sm_90a
// Whole warps of both roles meet once at barrier 15, each role at its own call; this is how warp-specialised code starts.
__device__ void meet(int id) { asm volatile("bar.sync %0;" ::"r"(id) : "memory"); }

__global__ void __launch_bounds__(384) pipeline(int *out) {
  __shared__ int ready;
  if (threadIdx.x / 32 >= 8) {
    if (threadIdx.x == 256)
      ready = 1;
    meet(15);
  } else {
    meet(15);
    out[threadIdx.x] = ready;
  }
}

void run(int *out) { pipeline<<<1, 384>>>(out); }
