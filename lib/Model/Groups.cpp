//===- Groups.cpp - Cooperative groups ------------------------------------===//

#include "Model/Groups.h"
#include "llvm/ADT/StringSwitch.h"

namespace synclint {

using enum Waits;
using enum Yields;

// clang-format off
static constexpr Primitive Operations[] = {
    {"sync",            Group, Pure,         "g"},
    {"synchronize",     Group, Pure,         "g"},
    {"barrier_arrive",  Group, Pure,         "g",   Flag::Pairs | Flag::ArrivesOnly},
    {"barrier_wait",    Group, Pure,         "g"},
    {"wait",            Group, Pure,         "g"},
    {"wait_prior",      Group, Pure,         "g"},
    {"memcpy_async",    Group, Varying,      "g",   Flag::Unexcused | Flag::ArrivesOnly | Flag::Library},
    {"shfl",            Group, ShuffleIndex, "gvl"},
    {"shfl_up",         Group, ShuffleUp,    "gvl"},
    {"shfl_down",       Group, ShuffleDown,  "gvl"},
    {"shfl_xor",        Group, ShuffleXor,   "gvl"},
    {"any",             Group, Agreed,       "gv"},
    {"all",             Group, Agreed,       "gv"},
    {"ballot",          Group, Agreed,       "gv"},
    {"match_all",       Group, Agreed,       "gvo"},
    {"match_any",       Group, Varying,      "gv"},
    {"reduce",          Group, Agreed,       "gv",  Flag::Unexcused},
    {"reduce_*",        Group, Varying,      "gov", Flag::Unexcused},
    {"inclusive_scan_update", Group, Varying, "gov", Flag::Unexcused},
    {"exclusive_scan_update", Group, Varying, "gov", Flag::Unexcused},
    {"inclusive_scan*", Group, Varying,      "gv",  Flag::Unexcused},
    {"exclusive_scan*", Group, Varying,      "gv",  Flag::Unexcused},
    {"invoke_one",      Group, InvokeOne,    "gf",  Flag::ArrivesOnly},
    {"invoke_one_broadcast", Group, InvokeOne, "gf"},

    {"this_thread_block", Nobody, NewGroup, "p"},
    {"this_cluster",      Nobody, NewGroup},
    {"this_grid",         Nobody, NewGroup},
    {"this_multi_grid",   Nobody, NewGroup},
    {"this_thread",       Nobody, NewGroup},
    {"coalesced_threads", Nobody, NewGroup},
    {"tiled_partition",   Nobody, Tile,      "gw"},
    {"binary_partition",  Group,  Partition, "gv"},
    {"labeled_partition", Group,  Partition, "gv"},

    {"thread_rank",     Nobody, Rank,        "g"},
    {"size",            Nobody, Size,        "g"},
    {"num_threads",     Nobody, Size,        "g"},
    {"group_size",      Nobody, Size,        "g"},
    {"meta_group_rank", Nobody, TileRank,    "g"},
    {"meta_group_size", Nobody, TileCount,   "g"},
    {"thread_index",    Nobody, ThreadIndex, "g"},
    {"group_index",     Nobody, GroupIndex,  "g"},
    {"group_dim",       Nobody, BlockShape,  "g"},
    {"dim_threads",     Nobody, BlockShape,  "g"},
    {"block_rank",      Nobody, PerBlock},
    {"block_index",     Nobody, PerBlock},
    {"cluster_rank",    Nobody, PerCluster},
    {"cluster_index",   Nobody, PerCluster},
    {"num_*",           Nobody, PerGrid},
    {"dim_*",           Nobody, PerGrid},
    {"grid_rank",       Nobody, PerGrid},
    {"is_valid",        Nobody, PerGrid},
    {"get_type",        Nobody, PerGrid},
    {"map_shared_rank", Nobody, MapRank,     "vl"},
    {"query_shared_rank", Nobody, PerBlock},
    {"*",               Nobody, Varying,     "",    Flag::NoModel},
};

/// Where a cluster's methods differ from the grid's.
static constexpr Primitive ClusterOperations[] = {
    {"block_rank", Nobody, ClusterRank},
    {"num_blocks", Nobody, ClusterSize},
};
// clang-format on

std::optional<GroupKind> findGroupClass(llvm::StringRef Name) {
  return llvm::StringSwitch<std::optional<GroupKind>>(Name)
      .Case("thread_group", GroupKind::Any)
      .Case("coalesced_group", GroupKind::Coalesced)
      .Case("thread_block_tile", GroupKind::Tile)
      .Case("thread_block", GroupKind::Block)
      .Case("cluster_group", GroupKind::Cluster)
      .Cases({"grid_group", "multi_grid_group"}, GroupKind::Grid)
      .Default(std::nullopt);
}

const Primitive &findGroupOperation(llvm::StringRef Name,
                                    std::optional<GroupKind> Receiver) {
  if (Receiver == GroupKind::Cluster)
    if (const Primitive *Row = findRow(ClusterOperations, Name))
      return *Row;
  return *findRow(Operations, Name);
}

} // namespace synclint
