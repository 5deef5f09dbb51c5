// Keeping the spare threads alive would hide the fault, and leave their cells empty.

// RUN: rm -rf %t && mkdir %t && cd %t && cp %s input.cu
// RUN: exits 1 synclint --fix input.cu | FileCheck %s
// RUN: diff %s input.cu

__global__ void mirror(const float *in, float *out, int n) {
  __shared__ float tile[128];
  const int i = blockIdx.x * 128 + threadIdx.x;
  // CHECK: warning: {{.*}} [cuda-barrier-after-return]
  // CHECK: :[[@LINE+5]]:{{.*}} note: thread {{.*}} then reads 'tile[{{.*}}]' here, which no thread has written
  // CHECK: :[[@LINE+2]]:{{.*}} note: no automatic repair: {{.*}} let every thread make this store
  if (i >= n) return;
  tile[threadIdx.x] = in[i];
  __syncthreads();
  out[i] = tile[127 - threadIdx.x];
}

void run(const float *in, float *out, int n) { mirror<<<(n + 127) / 128, 128>>>(in, out, n); }
