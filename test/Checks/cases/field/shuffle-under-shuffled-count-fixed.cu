// RUN: expect %s
// Merges per-lane means across a warp, skipping pairs of lanes that have seen no samples.
template <class T> __device__ T partner(T v, int bit, unsigned lanes = 0xffffffffu) {
  return __shfl_xor_sync(lanes, v, bit);
}

__global__ void warp_mean(const float *samples, int len, float *means) {
  float mean = 0.f;
  int seen = 0;
  for (int k = threadIdx.x; k < len; k += 32) mean += (samples[blockIdx.x * len + k] - mean) / ++seen;
  for (int bit = 1; bit < 32; bit *= 2) {
    const int their_seen = partner(seen, bit);
    const float their_mean = partner(mean, bit);
    if (seen + their_seen > 0) {
      mean = (seen * mean + their_seen * their_mean) / (seen + their_seen);
      seen += their_seen;
    }
  }
  if (threadIdx.x == 0) means[blockIdx.x] = mean;
}

void run(const float *s, int rows, int len, float *m) { warp_mean<<<rows, 32>>>(s, len, m); }
