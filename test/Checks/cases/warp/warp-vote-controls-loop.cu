// RUN: expect %s
// Spreads the smallest label around each warp until no lane sees a change.
__global__ void spread_labels(int *labels) {
  int mine = labels[threadIdx.x];
  bool changed = true;
  while (__any_sync(0xffffffffu, changed)) {
    int other = __shfl_sync(0xffffffffu, mine, (threadIdx.x + 1) & 31);
    changed = other < mine;
    if (changed) mine = other;
  }
  labels[threadIdx.x] = mine;
}

void run(int *labels) { spread_labels<<<1, 128>>>(labels); }
