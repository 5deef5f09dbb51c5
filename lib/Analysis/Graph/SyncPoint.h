//===- SyncPoint.h - A sync instruction, resolved ---------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_SYNCPOINT_H
#define SYNCLINT_ANALYSIS_GRAPH_SYNCPOINT_H

#include "Analysis/Graph/Graph.h"

namespace synclint {

struct SyncPoint {
  const Instruction *At = nullptr;
  /// Who must arrive. For a counted barrier, the warp.
  Scope Group = Scope::Block;
  /// The lanes of the group that must arrive, or null for all.
  const Instruction *Mask = nullptr;
  /// A barrier with a thread count.
  bool IsCounted = false;
  /// What a thread_group holds did not show, and Group is a guess.
  bool IsGuessed = false;

  const Block &block() const { return *At->Parent; }
  /// A barrier to which each warp must come whole, or not at all.
  bool needsWholeWarps() const { return IsCounted || At->is(Flag::AlignsWarp); }
  bool isWarpLevel() const {
    return Group < Scope::Block && !needsWholeWarps();
  }
};

SyncPoint resolveSync(const Instruction &Sync, unsigned WarpSize);

/// In reverse post-order. Leaves out those of a group of one thread.
std::vector<SyncPoint> syncPointsOf(const Graph &G);

} // namespace synclint

#endif
