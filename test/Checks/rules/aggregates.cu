// A scalar stays itself while the object that holds it is copied in one piece.
//
// RUN: expect %s

struct Table { int at[32]; };
__device__ Table pass(Table t) { return t; }

__global__ void longArray(int n) {
  Table a;
  a.at[3] = n;
  a.at[4] = threadIdx.x;
  const Table b = pass(a);
  if (b.at[3] > 0) __syncthreads();
  if (b.at[4] > 0) __syncthreads(); // expect: divergent-barrier
}

union Descriptor {
  unsigned long long whole;
  unsigned half[2];
};

__global__ void halves(unsigned n) {
  Descriptor a;
  a.half[0] = threadIdx.x;
  a.half[1] = n;
  const Descriptor b = a;
  if (b.half[1] > 0) __syncthreads();
  if (b.whole >> 32) __syncthreads();
  if (b.whole & 1) __syncthreads(); // expect: divergent-barrier
}

__global__ void partsOfConstant() {
  Descriptor a;
  a.whole = 0x0000040000000010;
  if (threadIdx.x < a.half[1]) __syncthreads();
  if (threadIdx.x < a.half[0]) __syncthreads(); // expect: divergent-barrier
}

struct Buffers { int *at[16]; };

__global__ void pointers(Buffers given) {
  const Buffers copy = given;
  given.at[1][threadIdx.x] = 1;
  if (*copy.at[0]) __syncthreads();
  given.at[2][threadIdx.x] = 1;
  if (*copy.at[2]) __syncthreads(); // expect: divergent-barrier
}

// So many calls that are too large to inline at once make guessing where their
// pointers go dearer than finding out.
struct View { int *data; const View *parent; };
#define TEN(x) x x x x x x x x x x
__device__ void derive(View &to, View &from, int step) {
  TEN(step = step * 3 + 1; step ^= step >> 3; step &= 7;)
  to.data = from.data + step;
  to.parent = &from;
}
#define DERIVE { View next; derive(next, view, n); derive(view, next, n); }

__global__ void views(int n) {
  __shared__ int written[1024], other[1];
  View view = {written};
  TEN(TEN(DERIVE))
  view.data[threadIdx.x] = 1;
  if (other[0]) __syncthreads();
  view.data[threadIdx.x] = 2;
  if (written[n]) __syncthreads(); // expect: divergent-barrier
}
