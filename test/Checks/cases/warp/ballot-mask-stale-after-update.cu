// RUN: expect %s
// Takes a ballot of lanes with credit, charges a cost, and shuffles among those still in credit.
__global__ void share_credit(const int *cost, int *credit) {
  __shared__ int tile[128];
  int c = credit[threadIdx.x];
  unsigned mask = __ballot_sync(0xffffffffu, c > 0);
  c -= cost[threadIdx.x];
  if (c > 0)
    c += __shfl_sync(mask, c, __ffs(mask) - 1); // expect: divergent-warp-sync
  tile[threadIdx.x] = c;
  __syncthreads();
  credit[threadIdx.x] = tile[127 - threadIdx.x];
}

void run(const int *cost, int *credit) { share_credit<<<1, 128>>>(cost, credit); }
