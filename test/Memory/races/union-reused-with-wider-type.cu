// RUN: expect %s
// A union's second member is filled while the first is still being read.
union Scratch {
  float staged[128];
  double squares[128];
};

__global__ void two_phases(const float *in, float *out) {
  __shared__ Scratch scratch;
  int tid = threadIdx.x;
  scratch.staged[127 - tid] = in[tid];
  __syncthreads();
  float x = scratch.staged[tid]; // conflicts
  scratch.squares[tid] = double(x) * x; // expect: data-race
  __syncthreads();
  out[tid] = scratch.squares[(tid + 1) % 128];
}

void run(void *a, void *, void *c) { two_phases<<<1, 128>>>((float *)a, (float *)c); }
