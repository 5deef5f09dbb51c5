// RUN: expect %s
// A block-wide matrix product reuses its partial sums for the next tile while one column adds them up.
template <int R, int C> struct Shape { static constexpr int rows = R, cols = C, threads = R * C; };
template <typename S, typename T> struct Partials { T cell[S::threads]; };

template <typename S, typename T, typename Room>
__device__ __forceinline__ void times_vector(int m, int n, const T *a, const T *x, T *y, Room &room) {
  const int r = threadIdx.x % S::rows, c = threadIdx.x / S::rows;
  for (int tile = 0; tile < (m + S::rows - 1) / S::rows; ++tile) {
    const int row = tile * S::rows + r;
    T sum = 0;
    if (row < m)
      for (int k = c; k < n; k += S::cols) sum += a[k * m + row] * x[k];
    room.cell[threadIdx.x] = sum; // expect: data-race
    __syncthreads();
    if (c == 0 && row < m) {
      for (int k = 1; k < S::cols; ++k) sum += room.cell[k * S::rows + r]; // conflicts
      y[row] = sum;
    }
  }
}

template <typename S> __global__ void products(int m, int n, const double *a, const double *x, double *y) {
  __shared__ Partials<S, double> room;
  times_vector<S>(m, n, a + blockIdx.x * m * n, x + blockIdx.x * n, y + blockIdx.x * m, room);
}

void run(int batch, int m, int n, const double *a, const double *x, double *y) {
  products<Shape<32, 8>><<<batch, 256>>>(m, n, a, x, y);
}
