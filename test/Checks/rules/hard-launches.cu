// What the host says of the grid makes these too hard for Z3. It has no bearing
// on which lanes a shuffle reads.
//
// RUN: expect %s

// Idle lanes exit, and only idle lanes would read from them.
__global__ void rows_of_lanes(int *cells, int rows) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x, row = thread / 16;
  int sum = 0;
  if (row < rows) {
    sum = cells[thread];
    cells[thread] = sum += __shfl_xor_sync(~0U, sum, 4);
  }
  if (row < rows / 2 * 2) cells[thread] = __shfl_down_sync(~0U, sum, 16);
}
void run_rows(int *cells, int first, int last) {
  const int rows = (last - first) * 3 + 1;
  if (rows > 0) rows_of_lanes<<<(rows + 7) / 8, 128>>>(cells, rows);
}

__global__ void across_rows(int *cells, int rows) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x, row = thread / 16;
  int sum = 0;
  if (row < rows) {
    sum = cells[thread];
    cells[thread] = sum += __shfl_xor_sync(~0U, sum, 16); // expect: divergent-warp-sync
  }
  if (row < rows / 2 * 2) cells[thread] = __shfl_down_sync(~0U, sum, 16);
}
void run_across(int *cells, int first, int last) {
  const int rows = (last - first) * 3 + 1;
  if (rows > 0) across_rows<<<(rows + 7) / 8, 128>>>(cells, rows);
}
