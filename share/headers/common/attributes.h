// CUDA's and HIP's keywords. It has no guard: including it again undoes the
// toolkit's definitions, some of which mean nothing to Clang.
#undef __host__
#define __host__ __attribute__((host))
#undef __device__
#define __device__ __attribute__((device))
#undef __global__
#define __global__ __attribute__((global))
#undef __shared__
#define __shared__ __attribute__((shared))
// A shared variable with a constructor, which Clang would refuse.
#define __Shared__ static __attribute__((device, annotate("shared")))
#undef __constant__
#define __constant__ __attribute__((constant))
#undef __managed__
#define __managed__ __attribute__((device))
#undef __grid_constant__
#define __grid_constant__ __attribute__((grid_constant))
#undef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#undef __inline_hint__
#define __inline_hint__
#undef __nv_pure__
#define __nv_pure__ __attribute__((pure))
#undef __align__
#define __align__(n) __attribute__((aligned(n)))
#undef __builtin_align__
#define __builtin_align__(n) __attribute__((aligned(n)))
#undef __maxnreg__
#define __maxnreg__(n)
#undef __local_maxnreg__
#define __local_maxnreg__(n)
#undef __launch_bounds__
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#undef __cluster_dims__
#define __cluster_dims__(...) __attribute__((cluster_dims(__VA_ARGS__)))

// Clang has no such attribute. The analysis reads the block's extents from the
// annotation. They come in brackets, and the cluster's may follow.
#undef __block_size__
#define __block_size__(block, ...)                                             \
  __attribute__((annotate("block_size", __SYNCLINT_LIST block)))
#define __SYNCLINT_LIST(...) __VA_ARGS__

#define __SYNCLINT_BOTH __host__ __device__

// A parameter of this type that takes no part in deducing it.
#define __SYNCLINT_AS(T) __remove_cv(T)
