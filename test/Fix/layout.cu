// RUN: %check_rewrite

__global__ void comments(float *data, unsigned n) {
    // Only the first threads have work.
    if (threadIdx.x < n /* exclusive */) { // the guard
        data[threadIdx.x] = 1; // one

        /* Wait for
           the others. */
        __syncthreads();

        // Read a neighbour.
        data[threadIdx.x] += data[0];
        // Nothing more.
    } // end of the guard
}

__global__ void own_lines(float *data, unsigned n)
{
	if(threadIdx.x >= n)
	{
		return;
	}
	data[threadIdx.x] = 1;
	__syncthreads();
}

__global__ void capitals(float *Data, unsigned Count) {
  if (threadIdx.x >= Count) return;
  Data[threadIdx.x] = 1;
  __syncthreads();
}

__global__ void one_line(float *data, unsigned n) {
  int a = 1; int b = 2;
  if (threadIdx.x < n) { data[0] = a; __syncthreads(); data[1] = b; }
}
