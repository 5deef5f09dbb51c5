// RUN: expect %s
// Each thread walks its own adjacency list and publishes every neighbour in turn.
struct Span {
  const int *first, *last;
  __device__ const int *begin() const { return first; }
  __device__ const int *end() const { return last; }
};

__global__ void visit(const int *edges, const unsigned *degree, int *out) {
  __shared__ int latest[1024];
  unsigned t = threadIdx.x;
  Span mine{edges + 8 * t, edges + 8 * t + degree[t]};
  for (int e : mine) {
    latest[t] = e;
    __syncthreads(); // expect: divergent-barrier
  }
  out[t] = degree[t] ? latest[t] : -1;
}
