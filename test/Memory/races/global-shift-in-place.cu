// RUN: expect %s
// Each thread overwrites the element that its neighbour has to read.
__global__ void shift_left(float *row) {
  row[threadIdx.x] = row[threadIdx.x + 1]; // expect: data-race
}

void run(float *row) { shift_left<<<1, 128>>>(row); }
