// The device's intrinsics, other than atomics, warp collectives and textures.
#pragma once

__device__ void __syncthreads();
__device__ int __syncthreads_and(int), __syncthreads_or(int),
    __syncthreads_count(int);
__device__ void __threadfence(), __threadfence_block(), __threadfence_system();
__device__ __attribute__((noreturn)) void __trap();
__device__ long long clock64();
__device__ void __brkpt(), __prof_trigger(int), __nanosleep(unsigned);

// Integers.
__device__ unsigned __brev(unsigned), __byte_perm(unsigned, unsigned, unsigned),
    __fns(unsigned, unsigned, int), __sad(int, int, unsigned),
    __usad(unsigned, unsigned, unsigned), __uhadd(unsigned, unsigned),
    __urhadd(unsigned, unsigned), __umul24(unsigned, unsigned),
    __umulhi(unsigned, unsigned);
__device__ int __clz(int), __clzll(long long), __ffs(int), __ffsll(long long),
    __popc(unsigned), __popcll(unsigned long long), __hadd(int, int),
    __rhadd(int, int), __mul24(int, int), __mulhi(int, int);
__device__ long long __mul64hi(long long, long long);
__device__ unsigned long long __brevll(unsigned long long),
    __umul64hi(unsigned long long, unsigned long long);
__device__ unsigned __funnelshift_l(unsigned, unsigned, unsigned),
    __funnelshift_lc(unsigned, unsigned, unsigned),
    __funnelshift_r(unsigned, unsigned, unsigned),
    __funnelshift_rc(unsigned, unsigned, unsigned);

// Fast floating point.
__device__ float __cosf(float), __sinf(float), __tanf(float), __tanhf(float),
    __expf(float), __exp10f(float), __logf(float), __log2f(float),
    __log10f(float), __saturatef(float), __frsqrt_rn(float),
    __powf(float, float), __fdividef(float, float), fdividef(float, float);
__device__ void __sincosf(float, float *, float *);

// Arithmetic and conversions with a rounding mode.
#define __SYNCLINT_ROUNDED(mode)                                               \
  __device__ float __fadd_##mode(float, float), __fsub_##mode(float, float),   \
      __fmul_##mode(float, float), __fdiv_##mode(float, float),                \
      __fmaf_##mode(float, float, float),                                      \
      __fmaf_ieee_##mode(float, float, float), __frcp_##mode(float),           \
      __fsqrt_##mode(float), __double2float_##mode(double),                    \
      __int2float_##mode(int), __uint2float_##mode(unsigned),                  \
      __ll2float_##mode(long long), __ull2float_##mode(unsigned long long);    \
  __device__ double __dadd_##mode(double, double),                             \
      __dsub_##mode(double, double), __dmul_##mode(double, double),            \
      __ddiv_##mode(double, double), __fma_##mode(double, double, double),     \
      __drcp_##mode(double), __dsqrt_##mode(double), __int2double_##mode(int), \
      __uint2double_##mode(unsigned), __ll2double_##mode(long long),           \
      __ull2double_##mode(unsigned long long);                                 \
  __device__ float2 __fadd2_##mode(float2, float2),                            \
      __fmul2_##mode(float2, float2), __ffma2_##mode(float2, float2, float2);  \
  __device__ int __float2int_##mode(float), __double2int_##mode(double);       \
  __device__ unsigned __float2uint_##mode(float),                              \
      __double2uint_##mode(double);                                            \
  __device__ long long __float2ll_##mode(float), __double2ll_##mode(double);   \
  __device__ unsigned long long __float2ull_##mode(float),                     \
      __double2ull_##mode(double);
__SYNCLINT_ROUNDED(rn)
__SYNCLINT_ROUNDED(rz)
__SYNCLINT_ROUNDED(ru)
__SYNCLINT_ROUNDED(rd)

// The same bits as another type.
__device__ int __float_as_int(float), __double2hiint(double),
    __double2loint(double);
__device__ unsigned __float_as_uint(float);
__device__ long long __double_as_longlong(double);
__device__ float __int_as_float(int), __uint_as_float(unsigned);
__device__ double __longlong_as_double(long long), __hiloint2double(int, int);

// Loads with a cache hint.
template <class Value> __device__ Value __ldg(const Value *);

#ifndef __HIP__

template <class Value> __device__ Value __ldca(const Value *);
template <class Value> __device__ Value __ldcg(const Value *);
template <class Value> __device__ Value __ldcs(const Value *);
template <class Value> __device__ Value __ldcv(const Value *);
template <class Value> __device__ Value __ldlu(const Value *);
template <class Value> __device__ void __stcg(Value *, __SYNCLINT_AS(Value));
template <class Value> __device__ void __stcs(Value *, __SYNCLINT_AS(Value));
template <class Value> __device__ void __stwb(Value *, __SYNCLINT_AS(Value));
template <class Value> __device__ void __stwt(Value *, __SYNCLINT_AS(Value));

__device__ void __barrier_sync(unsigned),
    __barrier_sync_count(unsigned, unsigned);

// Clusters.
__device__ void __cluster_barrier_arrive(), __cluster_barrier_arrive_relaxed(),
    __cluster_barrier_wait(), __threadfence_cluster();
__device__ dim3 __clusterDim(), __clusterIdx(), __clusterGridDimInClusters(),
    __clusterRelativeBlockIdx();
__device__ unsigned __clusterDimIsSpecified(), __clusterRelativeBlockRank(),
    __clusterSizeInBlocks(), __cluster_query_shared_rank(const void *);
__device__ void *__cluster_map_shared_rank(const void *, unsigned);

// Address spaces.
__device__ __attribute__((const)) unsigned __isGlobal(const void *),
    __isShared(const void *), __isConstant(const void *),
    __isLocal(const void *), __isGridConstant(const void *),
    __isCtaShared(const void *), __isClusterShared(const void *);
#define __SYNCLINT_SPACE(space)                                                \
  __device__ size_t __cvta_generic_to_##space(const void *);                   \
  __device__ void *__cvta_##space##_to_generic(size_t);
__SYNCLINT_SPACE(global)
__SYNCLINT_SPACE(shared)
__SYNCLINT_SPACE(constant)
__SYNCLINT_SPACE(local)
__SYNCLINT_SPACE(grid_constant)

// Dot products.
__device__ int __dp4a(int, int, int), __dp4a(char4, char4, int),
    __dp2a_lo(int, int, int), __dp2a_hi(int, int, int),
    __dp2a_lo(short2, char4, int), __dp2a_hi(short2, char4, int);
__device__ unsigned __dp4a(unsigned, unsigned, unsigned),
    __dp4a(uchar4, uchar4, unsigned), __dp2a_lo(unsigned, unsigned, unsigned),
    __dp2a_hi(unsigned, unsigned, unsigned);

// Two or four lanes packed in a word.
#define __SYNCLINT_PACKED(name)                                                \
  __v##name##2(unsigned, unsigned), __v##name##4(unsigned, unsigned)
#define __SYNCLINT_SIGNED(name)                                                \
  __SYNCLINT_PACKED(name##s), __SYNCLINT_PACKED(name##u)
__device__ unsigned __vabs2(unsigned), __vabs4(unsigned), __vabsss2(unsigned),
    __vabsss4(unsigned), __vneg2(unsigned), __vneg4(unsigned),
    __vnegss2(unsigned), __vnegss4(unsigned), __SYNCLINT_PACKED(add),
    __SYNCLINT_PACKED(addss), __SYNCLINT_PACKED(addus), __SYNCLINT_PACKED(sub),
    __SYNCLINT_PACKED(subss), __SYNCLINT_PACKED(subus),
    __SYNCLINT_PACKED(haddu), __SYNCLINT_PACKED(cmpeq),
    __SYNCLINT_PACKED(cmpne), __SYNCLINT_PACKED(seteq),
    __SYNCLINT_PACKED(setne), __SYNCLINT_SIGNED(absdiff),
    __SYNCLINT_SIGNED(avg), __SYNCLINT_SIGNED(max), __SYNCLINT_SIGNED(min),
    __SYNCLINT_SIGNED(sad), __SYNCLINT_SIGNED(cmpge), __SYNCLINT_SIGNED(cmpgt),
    __SYNCLINT_SIGNED(cmple), __SYNCLINT_SIGNED(cmplt),
    __SYNCLINT_SIGNED(setge), __SYNCLINT_SIGNED(setgt),
    __SYNCLINT_SIGNED(setle), __SYNCLINT_SIGNED(setlt);

// Dynamic programming.
#define __SYNCLINT_DPX(T, suffix)                                              \
  __SYNCLINT_BOTH T __vimax3_##suffix(T, T, T), __vimin3_##suffix(T, T, T),    \
      __viaddmax_##suffix(T, T, T), __viaddmin_##suffix(T, T, T),              \
      __vimax_##suffix(T, T), __vimin_##suffix(T, T),                          \
      __vibmax_##suffix(T, T, bool *, bool * = nullptr),                       \
      __vibmin_##suffix(T, T, bool *, bool * = nullptr);
__SYNCLINT_DPX(int, s32)
__SYNCLINT_DPX(int, s32_relu)
__SYNCLINT_DPX(unsigned, u32)
__SYNCLINT_DPX(unsigned, s16x2)
__SYNCLINT_DPX(unsigned, s16x2_relu)
__SYNCLINT_DPX(unsigned, u16x2)

#endif
