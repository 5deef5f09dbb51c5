// RUN: expect %s
// The index comes from memory, but every entry of the table is still being written.
__global__ void decode(const float *codebook, const unsigned char *codes, float *out) {
  __shared__ float table[256];
  table[threadIdx.x] = codebook[threadIdx.x]; // conflicts
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = table[codes[i]]; // expect: data-race
}

void run(void *a, void *b, void *c) {
  decode<<<2, 256>>>((float *)a, (unsigned char *)b, (float *)c);
}
