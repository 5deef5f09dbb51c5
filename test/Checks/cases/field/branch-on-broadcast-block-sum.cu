// RUN: expect %s
// Finds where a running sum first passes a target, scanning only the chunk that contains it.
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

using Reduce = cub::BlockReduce<float, 128>;
using Scan = cub::BlockScan<float, 128>;
struct Scratch {
  Reduce::TempStorage reduce;
  Scan::TempStorage scan;
  float chunk_sum;
};

__device__ void visit(int at, float w, float target, float &passed, Scratch *s, int *where) {
  float chunk = Reduce(s->reduce).Sum(w);
  if (threadIdx.x == 0) s->chunk_sum = chunk;
  __syncthreads();
  chunk = s->chunk_sum;
  if (passed + chunk > target) {
    float upto;
    Scan(s->scan).InclusiveSum(w, upto);
    if (passed + upto > target) atomicMin(where, at);
    __syncthreads();
  }
  passed += chunk;
}

__global__ void pick(const float *weights, int len, const float *__restrict__ targets, int *where) {
  __shared__ Scratch scratch;
  const float target = targets[blockIdx.x];
  float passed = 0.f;
  for (int start = 0; start < len && passed <= target; start += 128) {
    const int at = start + threadIdx.x;
    visit(at, at < len ? weights[at] : 0.f, target, passed, &scratch, &where[blockIdx.x]);
    __syncthreads();
  }
}

void run(const float *w, int len, const float *t, int *out, int n) { pick<<<n, 128>>>(w, len, t, out); }
