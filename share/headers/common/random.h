// cuRAND and hipRAND. A draw from an MTGP32 state holds barriers, which the
// analysis tells by the state's type.
#pragma once

#ifdef __HIP__
#define _N(name) hiprand##name
#define _C(name) HIPRAND_##name
#else
#define _N(name) curand##name
#define _C(name) CURAND_##name
#endif

typedef struct _N(DiscreteDistribution_st) * _N(DiscreteDistribution_t);
typedef unsigned _N(DirectionVectors32_t)[32];
typedef unsigned long long _N(DirectionVectors64_t)[64];
typedef struct mtgp32_kernel_params {
  unsigned mask[1];
} mtgp32_kernel_params_t;
typedef struct mtgp32_params_fast {
  int mexp;
} mtgp32_params_fast_t;
extern mtgp32_params_fast_t mtgp32dc_params_fast_11213[];

#define _GENERATOR(name, Bits)                                                 \
  typedef struct _N(State##name) {                                             \
    unsigned state[12];                                                        \
  } _N(State##name##_t);                                                       \
  __device__ Bits _N()(_N(State##name) * state);                               \
  __device__ unsigned _N(_poisson)(_N(State##name) * state, double),           \
      _N(_discrete)(_N(State##name) * state, _N(DiscreteDistribution_t));      \
  __device__ uint4 _N(4)(_N(State##name) * state);                             \
  __device__ float _N(_uniform)(_N(State##name) * state),                      \
      _N(_normal)(_N(State##name) * state),                                    \
      _N(_log_normal)(_N(State##name) * state, float, float);                  \
  __device__ double _N(_uniform_double)(_N(State##name) * state),              \
      _N(_normal_double)(_N(State##name) * state),                             \
      _N(_log_normal_double)(_N(State##name) * state, double, double);         \
  __device__ float2 _N(_normal2)(_N(State##name) * state);                     \
  __device__ float4 _N(_uniform4)(_N(State##name) * state),                    \
      _N(_normal4)(_N(State##name) * state);                                   \
  __device__ double2 _N(_uniform2_double)(_N(State##name) * state),            \
      _N(_normal2_double)(_N(State##name) * state);                            \
  template <class Seed>                                                        \
  __device__ void _N(_init)(Seed, unsigned long long, unsigned long long,      \
                            _N(State##name) * state);                          \
  __device__ void _N(_init)(const void *, unsigned long long,                  \
                            _N(State##name) * state),                          \
      skipahead(unsigned long long, _N(State##name) * state),                  \
      skipahead_sequence(unsigned long long, _N(State##name) * state);
_GENERATOR(XORWOW, unsigned)
_GENERATOR(Philox4_32_10, unsigned)
_GENERATOR(MRG32k3a, unsigned)
_GENERATOR(Mtgp32, unsigned)
_GENERATOR(Sobol32, unsigned)
_GENERATOR(Sobol64, unsigned long long)
_GENERATOR(ScrambledSobol32, unsigned)
_GENERATOR(ScrambledSobol64, unsigned long long)
#undef _GENERATOR
typedef _N(StateXORWOW) _N(State), _N(State_t);

__device__ float _N(_mtgp32_single)(_N(StateMtgp32) * state),
    _N(_mtgp32_single_specific)(_N(StateMtgp32) * state, unsigned char index,
                                unsigned char n);
__device__ unsigned _N(_mtgp32_specific)(_N(StateMtgp32) * state,
                                         unsigned char index, unsigned char n);

// The host's API.
typedef struct _N(Generator_st) * _N(Generator_t);
typedef enum _N(Status) { _C(STATUS_SUCCESS) } _N(Status_t);
typedef enum _N(RngType) {
  _C(RNG_PSEUDO_DEFAULT),
  _C(RNG_PSEUDO_XORWOW),
  _C(RNG_PSEUDO_MRG32K3A),
  _C(RNG_PSEUDO_MTGP32),
  _C(RNG_PSEUDO_MT19937),
  _C(RNG_PSEUDO_PHILOX4_32_10),
  _C(RNG_QUASI_DEFAULT),
  _C(RNG_QUASI_SOBOL32),
  _C(RNG_QUASI_SOBOL64)
} _N(RngType_t);
enum { _C(DIRECTION_VECTORS_32_JOEKUO6), _C(DIRECTION_VECTORS_64_JOEKUO6) };
_N(Status_t)
_N(CreateGenerator)(...), _N(DestroyGenerator)(...), _N(Generate)(...),
    _N(GenerateNormal)(...), _N(GenerateNormalDouble)(...),
    _N(GenerateUniform)(...), _N(GenerateUniformDouble)(...),
    _N(GetDirectionVectors32)(...), _N(GetDirectionVectors64)(...),
    _N(MakeMTGP32Constants)(...), _N(MakeMTGP32KernelState)(...),
    _N(SetGeneratorOffset)(...), _N(SetPseudoRandomGeneratorSeed)(...),
    _N(SetStream)(...);

#undef _C
#undef _N
