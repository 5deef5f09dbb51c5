// RUN: expect %s
// Searches every tile of a table, cutting the scan of a tile short on a match.
__global__ void find_key(const int *table, const int *keys, int *where, int tiles) {
  __shared__ int tile[1024];
  int key = keys[threadIdx.x], found = -1;
  for (int k = 0; k < tiles; ++k) {
    tile[threadIdx.x] = table[k * blockDim.x + threadIdx.x];
    __syncthreads();
    for (unsigned j = 0; j < blockDim.x; ++j) {
      if (tile[j] == key) {
        found = k * blockDim.x + j;
        break;
      }
    }
    __syncthreads();
  }
  where[threadIdx.x] = found;
}
