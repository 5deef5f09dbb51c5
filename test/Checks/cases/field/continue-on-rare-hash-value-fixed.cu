// RUN: expect %s
// Hashes a run of counters per thread and tallies the buckets in shared memory after every round.
__device__ uint2 scramble(unsigned n, unsigned seed) {
  const unsigned a = (n ^ seed) * 2654435761u;
  return make_uint2(a ^ a >> 15, a * 40503u);
}

__global__ void tally(unsigned seed, unsigned *peaks) {
  __shared__ unsigned buckets[64];
  const unsigned me = blockIdx.x * blockDim.x + threadIdx.x;
  for (int b = threadIdx.x; b < 64; b += blockDim.x) buckets[b] = 0;
  for (unsigned round = 0; round < 256; ++round) {
    const uint2 h = scramble(me * 256 + round, seed);
    __syncthreads();
    atomicAdd(&buckets[h.x % 64], 1u);
    __syncthreads();
    atomicMax(&peaks[h.x % 64], buckets[h.x % 64]);
  }
}
