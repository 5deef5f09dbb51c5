//===- Intrinsics.cpp - Functions of CUDA, HIP and Clang ------------------===//

#include "Model/Intrinsics.h"

namespace synclint {

using enum Waits;
using enum Yields;

// clang-format off
static constexpr Primitive GlobalFunctions[] = {
    // Barriers.
    {"__syncthreads",                Block,   Pure},
    {"__syncthreads_and",            Block,   Agreed, "v"},
    {"__syncthreads_or",             Block,   Agreed, "v"},
    {"__syncthreads_count",          Block,   Agreed, "v"},
    {"__nvvm_bar0_*",                Block,   Agreed, "v"},
    {"__nvvm_bar_sync",              Block,   Pure,   "i"},
    {"__builtin_amdgcn_s_barrier",   Block,   Pure},
    {"__barrier_sync",               Block,   Pure,   "i",  Flag::Pairs},
    {"__nvvm_barrier_sync",          Block,   Pure,   "i",  Flag::Pairs},
    {"__barrier_sync_count",         Block,   Pure,   "ic", Flag::Pairs},
    {"__nvvm_barrier_sync_cnt",      Block,   Pure,   "ic", Flag::Pairs},
    {"__cluster_barrier_arrive*",    Cluster, Pure,   "",   Flag::Pairs | Flag::ArrivesOnly},
    {"__cluster_barrier_wait",       Cluster, Pure,   "",   Flag::Pairs},
    {"__nvvm_barrier_cluster_arrive*", Cluster, Pure, "",   Flag::Pairs | Flag::ArrivesOnly},
    {"__nvvm_barrier_cluster_wait",  Cluster, Pure,   "",   Flag::Pairs},

    // Warp collectives with a mask.
    {"__syncwarp",           Warp, Pure,         "m",    Flag::Pairs},
    {"__nvvm_bar_warp_sync", Warp, Pure,         "m",    Flag::Pairs},
    {"__all_sync",           Warp, Agreed,       "mv",   Flag::Pairs},
    {"__any_sync",           Warp, Agreed,       "mv",   Flag::Pairs},
    {"__uni_sync",           Warp, Agreed,       "mv",   Flag::Pairs},
    {"__ballot_sync",        Warp, Ballot,       "mv",   Flag::Pairs},
    {"__match_all_sync",     Warp, Agreed,       "mv",   Flag::Pairs},
    {"__match_any_sync",     Warp, MatchAny,     "mv",   Flag::Pairs},
    {"__reduce_*",           Warp, Agreed,       "mv",   Flag::Pairs},
    {"__shfl_sync",          Warp, ShuffleIndex, "mvlw", Flag::Pairs},
    {"__shfl_up_sync",       Warp, ShuffleUp,    "mvlw", Flag::Pairs},
    {"__shfl_down_sync",     Warp, ShuffleDown,  "mvlw", Flag::Pairs},
    {"__shfl_xor_sync",      Warp, ShuffleXor,   "mvlw", Flag::Pairs},

    // Without a mask they act on whichever lanes are active.
    {"__all",                          Nobody, Agreed,       "v"},
    {"__any",                          Nobody, Agreed,       "v"},
    {"__ballot",                       Nobody, Ballot,       "v"},
    {"__ballot64",                     Nobody, Ballot,       "v"},
    {"__match_all",                    Nobody, Agreed,       "v"},
    {"__match_any",                    Nobody, MatchAny,     "v"},
    {"__shfl",                         Nobody, ShuffleIndex, "vlw"},
    {"__shfl_up",                      Nobody, ShuffleUp,    "vlw"},
    {"__shfl_down",                    Nobody, ShuffleDown,  "vlw"},
    {"__shfl_xor",                     Nobody, ShuffleXor,   "vlw"},
    {"__builtin_amdgcn_readfirstlane", Nobody, Agreed,       "v"},
    {"__builtin_amdgcn_readlane",      Nobody, ShuffleIndex, "vl"},
    {"__builtin_amdgcn_ballot*",       Nobody, Ballot,       "v"},
    {"__activemask",                   Nobody, ActiveMask},
    {"__nvvm_activemask",              Nobody, ActiveMask},

    // Values that differ between threads or blocks.
    {"__lane_id",                  Nobody, LaneId},
    {"__lanemask_*",               Nobody, Varying},
    {"__builtin_amdgcn_mbcnt*",    Nobody, Varying},
    {"__builtin_amdgcn_ds_*",      Nobody, Varying},
    {"__builtin_amdgcn_workitem*", Nobody, Varying},
    {"__builtin_amdgcn_workgroup_id*", Nobody, PerBlock},
    {"__nvvm_shfl*",               Nobody, Varying},
    {"__nvvm_vote*",               Nobody, Varying},
    {"clock",                      Nobody, Varying},
    {"clock64",                    Nobody, Varying},
    {"wall_clock64",               Nobody, Varying},
    {"__clock*",                   Nobody, Varying},
    {"malloc",                     Nobody, Varying},
    {"__mbarrier_*",               Nobody, Varying},
    {"__smid",                     Nobody, PerBlock},
    {"__clusterRelativeBlock*",    Nobody, PerBlock},
    {"__clusterIdx",               Nobody, PerCluster},

    // Memory.
    {"atomic*",              Nobody, Atomic,     "p"},
    {"unsafeAtomic*",        Nobody, Atomic,     "p"},
    {"__nv_atomic_load*",    Nobody, AtomicLoad, "p"},
    {"__nv_atomic_thread*",  Nobody, Pure},
    {"__nv_atomic_*",        Nobody, Atomic,     "p"},
    {"__nvvm_atom_*",        Nobody, Atomic,     "p"},
    {"__sync_*",             Nobody, Atomic,     "p"},
    {"__ldg",                Nobody, Load,       "p"},
    {"__ldca",               Nobody, Load,       "p"},
    {"__ldcg",               Nobody, Load,       "p"},
    {"__ldcs",               Nobody, Load,       "p"},
    {"__ldlu",               Nobody, Load,       "p"},
    {"__ldcv",               Nobody, AtomicLoad, "p"},
    {"__stwb",               Nobody, Store,      "pv"},
    {"__stcg",               Nobody, Store,      "pv"},
    {"__stcs",               Nobody, Store,      "pv"},
    {"__stwt",               Nobody, Store,      "pv"},
    {"memcpy",               Nobody, CopyMemory},
    {"__builtin_memcpy",     Nobody, CopyMemory},
    {"tex*",                 Nobody, Pure},
    {"surf*",                Nobody, Pure},
    {"printf",               Nobody, Pure},

    // Arithmetic that the prover or a butterfly reduction needs to know.
    {"min",                      Nobody, Min},
    {"umin",                     Nobody, Min},
    {"llmin",                    Nobody, Min},
    {"ullmin",                   Nobody, Min},
    {"max",                      Nobody, Max},
    {"umax",                     Nobody, Max},
    {"llmax",                    Nobody, Max},
    {"ullmax",                   Nobody, Max},
    {"fmin*",                    Nobody, Commutative},
    {"fmax*",                    Nobody, Commutative},
    {"__fadd_r*",                Nobody, Commutative},
    {"__dadd_r*",                Nobody, Commutative},
    {"__hadd*",                  Nobody, Commutative},
    {"__hmax*",                  Nobody, Commutative},
    {"__hmin*",                  Nobody, Commutative},
    {"__mul24",                  Nobody, Product},
    {"__umul24",                 Nobody, Product},
    {"make_int*",                Nobody, Vector},
    {"make_uint*",               Nobody, Vector},
    {"make_float*",              Nobody, Vector},
    {"make_double*",             Nobody, Vector},
    {"make_long*",               Nobody, Vector},
    {"make_ulong*",              Nobody, Vector},
    {"make_short*",              Nobody, Vector},
    {"make_ushort*",             Nobody, Vector},
    {"make_char*",               Nobody, Vector},
    {"make_uchar*",              Nobody, Vector},
    {"__builtin_expect*",        Nobody, FirstOperand},
    {"__builtin_assume_aligned", Nobody, FirstOperand},
    {"__builtin_addressof",      Nobody, FirstOperand},
    {"__builtin_launder",        Nobody, FirstOperand},
    {"__cvta_*",                 Nobody, FirstOperand},

    // Facts and ends.
    {"__builtin_assume", Nobody, Assume},
    {"__assume",         Nobody, Assume},
    {"__assert_fail",    Nobody, Trap},
    {"__assertfail",     Nobody, Trap},
    {"__trap",           Nobody, Trap},
    {"__nvvm_exit",      Nobody, Exit},

    // The host's side.
    {"cudaLaunchKernel",            Nobody, Launch},
    {"cudaLaunchCooperativeKernel", Nobody, Launch},
    {"hipLaunchKernel",             Nobody, Launch},
    {"hipLaunchCooperativeKernel",  Nobody, Launch},
    {"cudaLaunchKernelEx*",         Nobody, LaunchWithConfig},
    {"cudaFuncSet*",                Nobody, KernelQuery},
    {"cudaFuncGet*",                Nobody, KernelQuery},
    {"cudaOccupancy*",              Nobody, KernelQuery},
    {"hipFuncSet*",                 Nobody, KernelQuery},
    {"hipFuncGet*",                 Nobody, KernelQuery},
    {"hipOccupancy*",               Nobody, KernelQuery},
};

static constexpr Primitive StandardFunctions[] = {
    // Clang treats these as builtins, and instantiates no body for them.
    {"move",             Nobody, FirstOperand},
    {"move_if_noexcept", Nobody, FirstOperand},
    {"forward",          Nobody, FirstOperand},
    {"forward_like",     Nobody, FirstOperand},
    {"as_const",         Nobody, FirstOperand},
    {"addressof",        Nobody, FirstOperand},
    {"__addressof",      Nobody, FirstOperand},
    {"min",              Nobody, Min},
    {"max",              Nobody, Max},
};

static constexpr Primitive CudaFunctions[] = {
    {"make_pipeline", Group,  Varying, "g", Flag::Library},
    {"memcpy_async",  Nobody, Varying},
};

static constexpr Primitive MatrixFunctions[] = {
    {"load_matrix_sync",  Warp, Varying, "", Flag::Unexcused},
    {"store_matrix_sync", Warp, Varying, "", Flag::Unexcused},
    {"mma_sync",          Warp, Varying, "", Flag::Unexcused},
    {"bmma_sync",         Warp, Varying, "", Flag::Unexcused},
};

/// By class. Arrive-and-wait objects are counters in memory that any thread
/// may reach from anywhere, so they are no sync points.
static constexpr Primitive LibraryClasses[] = {
    {"barrier",    Nobody, Varying},
    {"__barrier*", Nobody, Varying},
    {"pipeline*",  Nobody, Varying},
    {"latch",      Nobody, Varying},
    {"atomic*",    Nobody, Varying},
    {"__atomic*",  Nobody, Varying},
};

static constexpr Primitive BlockWideDraw = {"curand*", Block, Varying, "", Flag::Library};
static constexpr Primitive PrivateDraw = {"curand*", Nobody, Varying};
// clang-format on

const Primitive *findIntrinsic(llvm::StringRef Namespace,
                               llvm::StringRef Name) {
  if (Namespace.empty())
    return findRow(GlobalFunctions, Name);
  if (Namespace == "std")
    return findRow(StandardFunctions, Name);
  if (Namespace == "cuda")
    return findRow(CudaFunctions, Name);
  if (Namespace == "wmma" || Namespace == "rocwmma")
    return findRow(MatrixFunctions, Name);
  return nullptr;
}

const Primitive *findLibraryClass(llvm::StringRef Class) {
  return findRow(LibraryClasses, Class);
}

const Primitive *findRandomDraw(llvm::StringRef Name, llvm::StringRef State) {
  if (!matchesName(PrivateDraw.Name, Name))
    return nullptr;
  return State == "curandStateMtgp32" ? &BlockWideDraw : &PrivateDraw;
}

bool isReservedName(llvm::StringRef Name) { return Name.starts_with("__"); }

} // namespace synclint
