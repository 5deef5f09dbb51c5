// RUN: expect %s
// A decoder loops on a field of its shared state, which thread 0 rewrites as soon as it has passed.
struct Decoder { const int *next, *end; int fault, last, length; };

__device__ int read_header(Decoder *d) {
  d->last = *d->next & 1;
  d->length = *d->next++ >> 1;
  return d->next + d->length > d->end;
}

template <int Threads> __global__ void __launch_bounds__(Threads) unpack(const int *in, int n, int *out) {
  __shared__ Decoder state;
  Decoder *d = &state;
  const int t = threadIdx.x;
  if (!t) *d = {in, in + n, 0, 0, 0};
  __syncthreads();
  while (!d->fault) {
    __syncthreads();
    if (!t) {
      d->next += d->length;
      d->fault = read_header(d);
    }
    __syncthreads();
    if (!d->fault)
      for (int k = t; k < d->length; k += Threads) out[d->next - in + k] = d->next[k];
    if (d->last) break;
  }
}

void run(const int *in, int n, int *out) { unpack<128><<<1, 128>>>(in, n, out); }
