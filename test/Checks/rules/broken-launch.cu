// A launch whose arguments do not parse keeps a block size that is a number.
//
// RUN: expect %s

__global__ void fits(float *) {
  if (threadIdx.x < 64) __syncthreads();
}
__global__ void too_large(float *) {
  if (threadIdx.x < 64) __syncthreads(); // expect: divergent-barrier
}
__global__ void not_a_number(float *) {
  if (threadIdx.x < 64) __syncthreads(); // expect: divergent-barrier
}

struct Owner {
  Missing<float> data;
  void run(int n);
};

void Owner::run(int n) {
  fits<<<dim3(n, 128), 64>>>(data.get());
  too_large<<<dim3(n, 64), 128>>>(data.get());
  not_a_number<<<1, 64 * n>>>(data.get());
}
