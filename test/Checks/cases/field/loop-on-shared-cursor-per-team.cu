// RUN: expect %s
// Adds up linked lists of pages, with four teams of 64 threads each walking their own list.
struct Page {
  const Page *next;
  float values[64];
};

__global__ void sum_pages(const Page *const *heads, float *out) {
  __shared__ float total;
  __shared__ const Page *cursor[4];
  const int team = threadIdx.x / 64, slot = threadIdx.x % 64;
  if (threadIdx.x == 0) total = 0.f;
  if (slot == 0) cursor[team] = heads[blockIdx.x * 4 + team];
  __syncthreads();
  while (cursor[team]) {
    atomicAdd(&total, cursor[team]->values[slot]);
    __syncthreads(); // expect: divergent-barrier
    if (slot == 0) cursor[team] = cursor[team]->next;
    __syncthreads();
  }
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = total;
}

void run(const Page *const *heads, float *out, int n) { sum_pages<<<n, 256>>>(heads, out); }
