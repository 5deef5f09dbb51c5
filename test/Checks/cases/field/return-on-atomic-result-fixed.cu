// RUN: expect %s
// Drops one reference per thread and lists, once each, the owners whose count fell to zero.
struct Job {
  const int *count, *handles, *owner_of;
  int *refs, *freed, *freed_len;
};

__global__ void drop_references(Job job) {
  __shared__ int owners[1024];
  const int t = threadIdx.x;
  owners[t] = -1;
  bool was_last = false;
  if (t < *job.count) {
    const int handle = job.handles[t];
    was_last = atomicSub(&job.refs[handle], 1) == 1;
    if (was_last) owners[t] = job.owner_of[handle];
  }
  __syncthreads();
  if (!was_last) return;
  for (int k = 0; k < t; ++k)
    if (owners[k] == owners[t]) return;
  job.freed[atomicAdd(job.freed_len, 1)] = owners[t];
}
