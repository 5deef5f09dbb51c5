// RUN: expect %s
// The two halves meet only if the caller passes a distance below the count.
__global__ void fold(float *data, int count, int distance) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) data[i] += data[i + distance];
}

void run(float *data, int count, int distance) { fold<<<(count + 255) / 256, 256>>>(data, count, distance); }
