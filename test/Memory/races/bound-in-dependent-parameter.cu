// RUN: expect %s
// A member of an argument is as free as an argument, even if its type is not known.
template <class T> struct View { const T *data; int extents[4]; };

template <class T> __global__ void firsts(unsigned *out, View<T> in) {
  __shared__ unsigned tile[256];
  const unsigned rows = in.extents[0];
  for (unsigned row = 0; row < rows; ++row) {
    tile[threadIdx.x] = __popc(in.data[row * 256 + threadIdx.x]); // expect: data-race
    __syncthreads();
    out[row * 256 + threadIdx.x] = tile[0];
  }
}
