// RUN: expect %s
// One thread draws the next job for its block until the queue is empty.
__global__ void drain(unsigned *head, float *jobs, unsigned count) {
  __shared__ unsigned ticket;
  __shared__ float tile[128];
  while (true) {
    if (threadIdx.x == 0) ticket = atomicAdd(head, 1u);
    __syncthreads();
    unsigned job = ticket;
    if (job >= count) break;
    tile[threadIdx.x] = jobs[job * 128 + threadIdx.x];
    __syncthreads();
    jobs[job * 128 + threadIdx.x] = tile[127 - threadIdx.x];
  }
}

void run(unsigned *head, float *jobs, unsigned count) { drain<<<4, 128>>>(head, jobs, count); }
