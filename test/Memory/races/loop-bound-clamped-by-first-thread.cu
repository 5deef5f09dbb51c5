// RUN: expect %s
// Thread 0 clamps a count, carved from dynamic shared memory, that then bounds a loop of barriers.
struct Hit { int key; float score; };

__global__ void sort_hits(const int *room, const Hit *in, int n, Hit *out) {
  extern __shared__ Hit hits[];
  int *count = reinterpret_cast<int *>(hits + *room);
  const int t = threadIdx.x;
  if (t == 0) *count = 0;
  __syncthreads();
  for (int k = t; k < n; k += blockDim.x)
    if (in[k].score > 0) {
      const int slot = atomicAdd(count, 1);
      if (slot < *room) hits[slot] = in[k];
    }
  __syncthreads();
  if (t == 0 && *count > *room) *count = *room; // conflicts
  for (int pass = 0; pass <= *count; ++pass) { // expect: data-race
    if (t % 2 == pass % 2 && t + 1 < *count && hits[t + 1].key < hits[t].key) {
      const Hit low = hits[t + 1];
      hits[t + 1] = hits[t];
      hits[t] = low;
    }
    __syncthreads();
  }
  if (t < *count) out[t] = hits[t];
}

void run(int threads, int cpu_room, const int *room, const Hit *in, int n, Hit *out) {
  sort_hits<<<1, threads, cpu_room * sizeof(Hit) + sizeof(int)>>>(room, in, n, out);
}
