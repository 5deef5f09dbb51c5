// RUN: expect %s
// A tile reader advances a per-thread pointer and a block-wide tile count.
class TileReader {
  const float *next_;
  int left_;
public:
  __device__ TileReader(const float *base, int tiles) : next_(base + threadIdx.x), left_(tiles) {}
  __device__ bool more() const { return left_ > 0; }
  __device__ float take() { float v = *next_; next_ += blockDim.x; --left_; return v; }
};

__global__ void mirrored_sum(const float *in, float *out, int tiles) {
  __shared__ float tile[1024];
  float acc = 0.0f;
  for (TileReader reader(in, tiles); reader.more();) {
    tile[threadIdx.x] = reader.take();
    __syncthreads();
    acc += tile[blockDim.x - 1 - threadIdx.x];
    __syncthreads();
  }
  out[threadIdx.x] = acc;
}
