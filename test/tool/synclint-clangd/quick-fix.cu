// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: grep -v // %s > editor.cu && cp editor.cu driver.cu
// RUN: lsp_session.py open editor.cu fix > session
// RUN: FileCheck %s < session
// CHECK: warning: {{.*}}(fix available) [cuda-barrier-after-return]
// CHECK: action: let every thread reach the barriers
// CHECK: fix: 0 diagnostics
//
// The editor ends with the text that the command line writes.
// RUN: synclint --fix driver.cu
// RUN: sed '1,/^action:/d; /^fix:/d' session | diff -B - driver.cu
__global__ void shift(int *data, int n) {
  __shared__ int tile[256];
  if (threadIdx.x >= n)
    return;
  tile[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = tile[0];
}
