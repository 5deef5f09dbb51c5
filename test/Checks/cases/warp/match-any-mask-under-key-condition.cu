// RUN: expect %s
// Lanes with equal non-zero keys share the value of their lowest lane.
__global__ void share_by_key(const int *keys, float *data) {
  __shared__ float tile[128];
  int key = keys[threadIdx.x];
  float v = data[threadIdx.x];
  unsigned peers = __match_any_sync(0xffffffffu, key);
  if (key != 0)
    v = __shfl_sync(peers, v, __ffs(peers) - 1);
  tile[threadIdx.x] = v;
  __syncthreads();
  data[threadIdx.x] = tile[127 - threadIdx.x];
}

void run(const int *keys, float *data) { share_by_key<<<1, 128>>>(keys, data); }
