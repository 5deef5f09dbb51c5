// Masks that are computed, and the lanes that a shuffle reads.
//
// RUN: expect %s

__global__ void segments_of_run_time_size(int span) {
  const int lane = threadIdx.x % 32;
  if (span > 0 && span < 32) __syncwarp(((1u << span) - 1) << lane / span * span);
}

__global__ void wrong_segment(int span) {
  const int lane = threadIdx.x % 32;
  if (span > 0 && span < 32)
    __syncwarp(((1u << span) - 1) << lane % span * span); // expect: divergent-warp-sync
}

__global__ void vote_of_each_round(const int *takes, float *v) {
  for (int by = 1; by < 32; by *= 2) {
    unsigned involved = __ballot_sync(~0u, takes[threadIdx.x] > by);
    involved |= involved << by;
    v[threadIdx.x] += __shfl_down_sync(involved, v[threadIdx.x], by); // expect: divergent-warp-sync
  }
}

__global__ void only_voters_call(const int *takes) {
  for (int by = 1; by < 32; by *= 2) {
    const bool mine = takes[threadIdx.x] > by;
    const unsigned voters = __ballot_sync(~0u, mine);
    if (mine) __syncwarp(voters | voters << by & voters);
  }
}

__global__ void mask_forgotten(float *data) {
  float v = data[threadIdx.x];
  for (int by = 8; by > 0; by /= 2) v += __shfl_down_sync(v, by, 16); // expect: divergent-warp-sync
  data[threadIdx.x] = v;
}

__global__ void mask_from_memory(const unsigned *masks, float *data) {
  data[threadIdx.x] = __shfl_down_sync(masks[threadIdx.x], data[threadIdx.x], 16);
}

// The upper lanes read outside the mask, but lane 0 never sees what they got.
__global__ void half_a_warp(const float *in, float *out) {
  if (threadIdx.x < 16) {
    float v = in[threadIdx.x];
    for (int by = 8; by > 0; by /= 2) v += __shfl_down_sync(0xffff, v, by);
    if (threadIdx.x == 0) *out = v;
  }
}

__global__ void one_round_too_many(const float *in, float *out) {
  if (threadIdx.x < 16) {
    float v = in[threadIdx.x];
    for (int by = 16; by > 0; by /= 2) v += __shfl_down_sync(0xffff, v, by); // expect: divergent-warp-sync
    if (threadIdx.x == 0) *out = v;
  }
}

__global__ void reads_past_the_vote(const float *in, float *out, int n) {
  const unsigned mask = __ballot_sync(~0u, threadIdx.x < n);
  if (threadIdx.x < n) {
    float v = in[threadIdx.x];
    for (int by = 16; by > 0; by /= 2) v += __shfl_down_sync(mask, v, by); // expect: divergent-warp-sync
    if (threadIdx.x == 0) *out = v;
  }
}

__global__ void stays_inside_the_vote(const float *in, float *out, int n) {
  const unsigned mask = __ballot_sync(~0u, threadIdx.x < n);
  if (threadIdx.x < n) {
    float v = in[threadIdx.x];
    for (int by = 16; by > 0; by /= 2) {
      const float other = __shfl_down_sync(mask, v, by);
      if (threadIdx.x + by < n) v += other;
    }
    if (threadIdx.x == 0) *out = v;
  }
}

template <int Threads> __global__ void short_block(const float *in, float *out) {
  float top = in[threadIdx.x];
  const unsigned present = __activemask();
  for (int by = 8; by > 0; by /= 2)
    top = fmaxf(top, __shfl_down_sync(present, top, by)); // expect: divergent-warp-sync
  if (threadIdx.x == 0) *out = top;
}
void run(const float *in, float *out) { short_block<11><<<1, 11>>>(in, out); }
