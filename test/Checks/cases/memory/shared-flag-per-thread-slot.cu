// RUN: expect %s
// Each thread stores a decision in shared memory and then reads its neighbour's.
__global__ void reverse_dirty_cells(float *data, const int *dirty) {
  __shared__ float tile[256];
  __shared__ bool skip[256];
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  skip[t] = dirty[i] == 0;
  __syncthreads();
  tile[t] = data[i];
  if (skip[t ^ 1]) return;
  __syncthreads(); // expect: barrier-after-return
  data[i] = tile[255 - t];
}

void run(float *data, const int *dirty) { reverse_dirty_cells<<<8, 256>>>(data, dirty); }
