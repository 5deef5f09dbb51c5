//===- Intrinsics.cpp - Functions of CUDA, HIP and Clang ------------------===//

#include "Model/Intrinsics.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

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
    {"__builtin_amdgcn_s_barrier_wait",    Block, Pure},
    {"__builtin_amdgcn_s_barrier_signal",  Block, Pure, "", Flag::Pairs | Flag::ArrivesOnly},
    {"__builtin_amdgcn_s_barrier_signal_isfirst", Block, Varying, "", Flag::Pairs | Flag::ArrivesOnly},
    {"__builtin_amdgcn_s_cluster_barrier", Cluster, Pure},
    {"__ockl_wgred_*",               Block,   Agreed, "v"},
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
    {"__match_all_sync",     Warp, Agreed,       "mvo",  Flag::Pairs},
    {"__match_any_sync",     Warp, MatchAny,     "mv",   Flag::Pairs},
    {"__reduce_*",           Warp, Agreed,       "mv",   Flag::Pairs},
    {"__shfl_sync",          Warp, ShuffleIndex, "mvlw", Flag::Pairs},
    {"__shfl_up_sync",       Warp, ShuffleUp,    "mvlw", Flag::Pairs},
    {"__shfl_down_sync",     Warp, ShuffleDown,  "mvlw", Flag::Pairs},
    {"__shfl_xor_sync",      Warp, ShuffleXor,   "mvlw", Flag::Pairs},
    {"__nvvm_vote_all_sync",    Warp, Agreed,       "mv",   Flag::Pairs},
    {"__nvvm_vote_any_sync",    Warp, Agreed,       "mv",   Flag::Pairs},
    {"__nvvm_vote_uni_sync",    Warp, Agreed,       "mv",   Flag::Pairs},
    {"__nvvm_vote_ballot_sync", Warp, Ballot,       "mv",   Flag::Pairs},
    {"__nvvm_match_all_sync*",  Warp, Agreed,       "mvo",  Flag::Pairs},
    {"__nvvm_match_any_sync*",  Warp, MatchAny,     "mv",   Flag::Pairs},
    {"__nvvm_redux_sync*",      Warp, Agreed,       "vm",   Flag::Pairs},
    {"__nvvm_shfl_sync_idx*",   Warp, ShuffleIndex, "mvlk", Flag::Pairs},
    {"__nvvm_shfl_sync_up*",    Warp, ShuffleUp,    "mvlk", Flag::Pairs},
    {"__nvvm_shfl_sync_down*",  Warp, ShuffleDown,  "mvlk", Flag::Pairs},
    {"__nvvm_shfl_sync_bfly*",  Warp, ShuffleXor,   "mvlk", Flag::Pairs},

    // Clang's builtins behind wmma.
    {"__bmma_*", Warp, Varying, "", Flag::Unexcused},
    {"__dmma_*", Warp, Varying, "", Flag::Unexcused},
    {"__hmma_*", Warp, Varying, "", Flag::Unexcused},
    {"__imma_*", Warp, Varying, "", Flag::Unexcused},
    {"__mma_*",  Warp, Varying, "", Flag::Unexcused},

    // Without a mask they act on whichever lanes are active.
    {"__all",                          Nobody, Agreed,       "v"},
    {"__any",                          Nobody, Agreed,       "v"},
    {"__ballot",                       Nobody, Ballot,       "v"},
    {"__ballot64",                     Nobody, Ballot,       "v"},
    {"__match_all",                    Nobody, Agreed,       "vo"},
    {"__match_any",                    Nobody, MatchAny,     "v"},
    {"__shfl",                         Nobody, ShuffleIndex, "vlw"},
    {"__shfl_up",                      Nobody, ShuffleUp,    "vlw"},
    {"__shfl_down",                    Nobody, ShuffleDown,  "vlw"},
    {"__shfl_xor",                     Nobody, ShuffleXor,   "vlw"},
    {"__builtin_amdgcn_readfirstlane", Nobody, Agreed,       "v"},
    {"__builtin_amdgcn_readlane",      Nobody, ShuffleIndex, "vl"},
    {"__builtin_amdgcn_ballot*",       Nobody, Ballot,       "v"},
    {"__builtin_amdgcn_wave_reduce*",  Nobody, Agreed,       "v"},
    {"__ockl_wfall_i32",               Nobody, Agreed,       "v"},
    {"__ockl_wfany_i32",               Nobody, Agreed,       "v"},
    {"__builtin_amdgcn_read_exec",     Nobody, ActiveMask},
    {"__activemask",                   Nobody, ActiveMask},
    {"__nvvm_activemask",              Nobody, ActiveMask},

    // Asynchronous copies, and barriers in memory.
    {"__pipeline_memcpy_async",      Nobody, CopyAsync,     "psb"},
    {"__pipeline_commit",            Nobody, CommitCopies},
    {"__pipeline_wait_prior",        Nobody, AwaitCopies,   "b"},
    {"__pipeline_arrive_on",         Nobody, BarrierTrack,  "a"},
    {"__mbarrier_init",              Nobody, BarrierInit,   "ab"},
    {"__mbarrier_inval",             Nobody, FirstOperand,  "v"},
    {"__mbarrier_arrive",            Nobody, BarrierArrive, "a"},
    {"__mbarrier_arrive_and_drop",   Nobody, BarrierArrive, "a",  Flag::Drops},
    {"__mbarrier_test_wait",         Nobody, BarrierTest,   "ab"},
    {"__mbarrier_try_wait",          Nobody, BarrierTest,   "ab"},
    {"__mbarrier_test_wait_parity",  Nobody, BarrierTest,   "ab", Flag::Parity},
    {"__mbarrier_try_wait_parity",   Nobody, BarrierTest,   "ab", Flag::Parity},
    {"__nvvm_cp_async_commit_group", Nobody, CommitCopies},
    {"__nvvm_cp_async_wait_group",   Nobody, AwaitCopies,   "b"},
    {"__nvvm_cp_async_wait_all",     Nobody, AwaitCopies},
    {"__nvvm_cp_async_c*",           Nobody, CopyAsync,     "ps"},
    {"__nvvm_cp_async_mbarrier_*",   Nobody, BarrierOpaque, "a"},
    {"__nvvm_mbarrier_init*",        Nobody, BarrierInit,   "ab"},
    {"__nvvm_mbarrier_arrive_noComplete*",      Nobody, BarrierArrive, "ab"},
    {"__nvvm_mbarrier_arrive_drop_noComplete*", Nobody, BarrierArrive, "ab", Flag::Drops},
    {"__nvvm_mbarrier_arrive_drop*", Nobody, BarrierArrive, "a",  Flag::Drops},
    {"__nvvm_mbarrier_arrive*",      Nobody, BarrierArrive, "a"},
    {"__nvvm_mbarrier_test_wait*",   Nobody, BarrierTest,   "ab"},

    // Values that differ between threads or blocks.
    {"__lane_id",                  Nobody, LaneId},
    {"__lanemask_*",               Nobody, Varying},
    {"__ockl_lane_u32",            Nobody, LaneId},
    {"__hip_ds_*",                 Nobody, Varying},
    {"__hip_move_dpp*",            Nobody, Varying},
    {"__builtin_amdgcn_workitem_id_*",    Nobody, ThreadIndex},
    {"__builtin_amdgcn_workgroup_id_*",   Nobody, GroupIndex},
    {"__builtin_amdgcn_workgroup_size_*", Nobody, BlockShape},
    {"__ockl_get_local_id",        Nobody, ThreadIndex, "v"},
    {"__ockl_get_group_id",        Nobody, GroupIndex,  "v"},
    {"__ockl_get_local_size",      Nobody, BlockShape,  "v"},
    {"__builtin_amdgcn_cluster_id_*",        Nobody, PerCluster},
    {"__builtin_amdgcn_cluster_workgroup_*", Nobody, PerBlock},
    {"__builtin_readcyclecounter",  Nobody, Varying},
    {"__builtin_readsteadycounter", Nobody, Varying},
    {"__builtin_amdgcn_s_mem*",    Nobody, Varying},
    {"__nvvm_mbarrier_*",          Nobody, Varying},
    {"clock",                      Nobody, Varying},
    {"clock64",                    Nobody, Varying},
    {"wall_clock64",               Nobody, Varying},
    {"__clock*",                   Nobody, Varying},
    {"malloc",                     Nobody, Varying},
    {"__mbarrier_*",               Nobody, Varying},
    {"__smid",                     Nobody, PerBlock},
    {"__clusterRelativeBlockRank", Nobody, ClusterRank},
    {"__clusterSizeInBlocks",      Nobody, ClusterSize},
    {"__cluster_map_shared_rank",  Nobody, MapRank, "vl"},
    {"__nvvm_mapa*",               Nobody, MapRank, "vl"},
    {"__clusterRelativeBlock*",    Nobody, PerBlock},
    {"__clusterIdx",               Nobody, PerCluster},

    // Memory.
    {"atomic*",              Nobody, Atomic,     "p"},
    {"unsafeAtomic*",        Nobody, Atomic,     "p"},
    {"safeAtomic*",          Nobody, Atomic,     "p"},
    {"__builtin_amdgcn_atomic_*",        Nobody, Atomic, "p"},
    {"__builtin_amdgcn_ds_atomic_f*",    Nobody, Atomic, "p"},
    {"__builtin_amdgcn_flat_atomic_*",   Nobody, Atomic, "p"},
    {"__builtin_amdgcn_global_atomic_*", Nobody, Atomic, "p"},
    {"__builtin_nontemporal_load",       Nobody, Load,   "p"},
    {"__builtin_nontemporal_store",      Nobody, Store,  "vp"},
    {"__nvvm_ldg_*",         Nobody, Load,       "p"},
    {"__nvvm_ldu_*",         Nobody, Load,       "p"},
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
    {"__ldcv",               Nobody, VolatileLoad, "p"},
    {"__stwb",               Nobody, Store,      "pv"},
    {"__stcg",               Nobody, Store,      "pv"},
    {"__stcs",               Nobody, Store,      "pv"},
    {"__stwt",               Nobody, Store,      "pv"},
    {"memcpy",               Nobody, CopyMemory, "psb"},
    {"__builtin_memcpy",     Nobody, CopyMemory, "psb"},
    {"tex*",                 Nobody, Pure},
    {"surf*",                Nobody, Pure},
    {"printf",               Nobody, Pure},

    // Arithmetic that the prover or a butterfly reduction needs to know.
    {"min",                      Nobody, Min, "vu"},
    {"umin",                     Nobody, Min, "vu"},
    {"llmin",                    Nobody, Min, "vu"},
    {"ullmin",                   Nobody, Min, "vu"},
    {"max",                      Nobody, Max, "vu"},
    {"umax",                     Nobody, Max, "vu"},
    {"llmax",                    Nobody, Max, "vu"},
    {"ullmax",                   Nobody, Max, "vu"},
    {"fmin*",                    Nobody, Commutative},
    {"fmax*",                    Nobody, Commutative},
    {"__fadd_r*",                Nobody, Commutative},
    {"__dadd_r*",                Nobody, Commutative},
    {"__hadd*",                  Nobody, Commutative},
    {"__hmax*",                  Nobody, Commutative},
    {"__hmin*",                  Nobody, Commutative},
    {"__mul24",                  Nobody, Product, "vu"},
    {"__umul24",                 Nobody, Product, "vu"},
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
    {"__builtin_expect*",        Nobody, FirstOperand, "v"},
    {"__builtin_assume_aligned", Nobody, FirstOperand, "v"},
    {"__builtin_addressof",      Nobody, FirstOperand, "v"},
    {"__nvvm_get_smem_pointer",  Nobody, FirstOperand, "v"},
    {"__builtin_launder",        Nobody, FirstOperand, "v"},
    {"__cvta_*",                 Nobody, FirstOperand, "v"},

    // Facts and ends.
    {"__builtin_assume", Nobody, Assume, "v"},
    {"__assume",         Nobody, Assume, "v"},
    {"__assert_fail",    Nobody, Trap},
    {"__assertfail",     Nobody, Trap},
    {"__trap",           Nobody, Trap},
    {"__nvvm_exit",      Nobody, Exit},
    {"__builtin_amdgcn_endpgm", Nobody, Exit},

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
    {"move",             Nobody, FirstOperand, "v"},
    {"move_if_noexcept", Nobody, FirstOperand, "v"},
    {"forward",          Nobody, FirstOperand, "v"},
    {"forward_like",     Nobody, FirstOperand, "v"},
    {"as_const",         Nobody, FirstOperand, "v"},
    {"addressof",        Nobody, FirstOperand, "v"},
    {"__addressof",      Nobody, FirstOperand, "v"},
    {"min",              Nobody, Min, "vu"},
    {"max",              Nobody, Max, "vu"},
};

static constexpr Primitive CudaFunctions[] = {
    {"make_pipeline",                Group,  MakePipeline, "g", Flag::Library},
    {"memcpy_async",                 Nobody, CopyTogether},
    {"init",                         Nobody, BarrierInit,  "ab"},
    {"pipeline_consumer_wait_prior", Nobody, AwaitCopies,  "p"},
    {"pipeline_producer_commit",     Nobody, BarrierTrack, "-a"},
};

/// Of cuda::device.
static constexpr Primitive DeviceFunctions[] = {
    {"barrier_arrive_tx", Nobody, BarrierArrive, "abu"},
    {"barrier_expect_tx", Nobody, BarrierExpect, "ab"},
    {"memcpy_async_tx",   Nobody, CopyInBulk,    "psba"},
};

/// Of cuda::barrier. A test that is given no phase arrives first.
static constexpr Primitive BarrierMethods[] = {
    {"arrive",           Nobody, BarrierArrive, "b"},
    {"arrive_and_drop",  Nobody, BarrierArrive, "",  Flag::Drops},
    {"arrive_and_wait",  Nobody, BarrierTest,   "",  Flag::Blocks},
    {"wait",             Nobody, BarrierTest,   "b", Flag::Blocks},
    {"wait_parity",      Nobody, BarrierTest,   "b", Flag::Blocks | Flag::Parity},
    {"try_wait_parity*", Nobody, BarrierTest,   "b", Flag::Parity},
    {"try_wait*",        Nobody, BarrierTest,   "b"},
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

/// The targets' builtins that compute with their operands alone, or that only
/// order one thread's work, by how their names go on after the prefix.
static constexpr llvm::StringLiteral PlainBuiltins[] = {
    "abs", "add_", "align", "ashr", "bf16", "bitop3", "ceil", "class", "clz",
    "cos", "cube", "cvt", "d2", "div",
    "dot4", "e2m", "e3m", "e4m", "e5m", "ex2", "exp", "f16", "f2", "f32",
    "fabs", "fdot", "fence", "ff", "floor", "fma", "fmed", "fmin", "fns",
    "fract", "frexp", "get_global_size", "get_num_groups", "getctarank",
    "grid_size", "groupstaticsize", "i2", "is_", "isspacep", "ldexp", "lerp",
    "lg2", "ll2", "log", "lohi", "membar", "mul", "neg", "pk_", "prmt",
    "rcp", "reflect", "round", "rsq", "sad", "sat", "sbfe", "sched_", "sdot",
    "sin", "sqrt", "sudot", "tanh", "trunc", "ubfe", "udot", "ue8", "ui2",
    "ull2", "wave_barrier", "wavefrontsize",
};

static constexpr Primitive PlainBuiltin = {"", Nobody, Pure};
static constexpr Primitive UnknownBuiltin = {"", Nobody, Varying, "", Flag::NoModel};

static constexpr Primitive BlockWideDraw = {"", Block, Varying, "", Flag::Library};
static constexpr Primitive PrivateDraw = {"", Nobody, Pure};
// clang-format on

static const Primitive *findGlobalFunction(llvm::StringRef Name) {
  if (const Primitive *Row = findRow(GlobalFunctions, Name))
    return Row;
  if (!Name.consume_front("__nvvm_") &&
      !Name.consume_front("__builtin_amdgcn_") &&
      !Name.consume_front("__ockl_"))
    return nullptr;
  // The permlane builtins, unlike perm, read other lanes.
  const bool IsPlain =
      Name == "perm" || llvm::any_of(PlainBuiltins, [&](llvm::StringRef Start) {
        return Name.starts_with(Start);
      });
  return IsPlain ? &PlainBuiltin : &UnknownBuiltin;
}

const Primitive *findIntrinsic(llvm::StringRef Namespace,
                               llvm::StringRef Name) {
  if (Namespace.empty())
    return findGlobalFunction(Name);
  if (Namespace == "std")
    return findRow(StandardFunctions, Name);
  if (Namespace == "cuda")
    return findRow(CudaFunctions, Name);
  if (Namespace == "device")
    return findRow(DeviceFunctions, Name);
  if (Namespace == "wmma" || Namespace == "rocwmma")
    return findRow(MatrixFunctions, Name);
  return nullptr;
}

const Primitive *findLibraryClass(llvm::StringRef Class) {
  return findRow(LibraryClasses, Class);
}

const Primitive *findBarrierMethod(llvm::StringRef Name) {
  return findRow(BarrierMethods, Name);
}

std::optional<PipelineStep> findPipelineStep(llvm::StringRef Method) {
  return llvm::StringSwitch<std::optional<PipelineStep>>(Method)
      .Case("producer_acquire", PipelineStep::Acquire)
      .Case("producer_commit", PipelineStep::Commit)
      .StartsWith("consumer_wait", PipelineStep::Wait)
      .Case("consumer_release", PipelineStep::Release)
      .Default(std::nullopt);
}

const Primitive *findRandomDraw(llvm::StringRef Name, llvm::StringRef State) {
  if (!Name.starts_with("curand") && !Name.starts_with("hiprand") &&
      !Name.starts_with("rocrand"))
    return nullptr;
  return State.contains_insensitive("mtgp32") ? &BlockWideDraw : &PrivateDraw;
}

bool isReservedName(llvm::StringRef Name) { return Name.starts_with("__"); }

} // namespace synclint
