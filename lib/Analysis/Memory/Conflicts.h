//===- Conflicts.h - Writes that no barrier parts from a load ---*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_MEMORY_CONFLICTS_H
#define SYNCLINT_ANALYSIS_MEMORY_CONFLICTS_H

#include "Analysis/Graph/Graph.h"

namespace synclint {

struct Conflict {
  /// When the write happens, as iterations of the innermost loop around both.
  enum Timing : uint8_t {
    SameIteration = 1,
    NextIteration = 2,
    PreviousIteration = 4,
    AnyIteration = 8,
  };

  /// A store, or a call that is not inlined.
  const Instruction *Write;
  uint8_t Timings = 0;
  /// If no path joins the two: the branches that can send one thread to the
  /// load and another to the write. They race only if one of these diverges.
  llvm::SmallVector<const Block *, 1> Forks;
  /// A warp's sync point parts them, though no block barrier does.
  bool OrderedInWarp = false;
};

/// Answers from the shape of the graph and the regions alone. The prover can
/// dismiss a race by looking at the addresses.
class ConflictAnalysis {
public:
  explicit ConflictAnalysis(const Graph &G);

  llvm::ArrayRef<Conflict> of(const Instruction &Load);
  /// Whether no block barrier need lie between the two, in two threads.
  bool mayMeet(const Instruction &Access, const Instruction &Write) {
    return relate(Access, Write, Scope::Block).Timings != 0;
  }

private:
  /// The blocks that a walk enters before it meets a barrier, with Timings.
  using Reached = llvm::DenseMap<const Block *, uint8_t>;
  struct Walk {
    Reached Blocks;
    /// No barrier stands between the start and the edge of its own block.
    bool LeavesBlock;
  };

  bool hasBarrier(const Block &B, unsigned After, unsigned Before,
                  Scope Order) const;
  const Walk &walk(const Instruction &From, bool Forward, Scope Order,
                   const Loop *Common);
  Conflict relate(const Instruction &Load, const Instruction &Write,
                  Scope Order);

  const Graph &G;
  /// By block: the position and scope of each sync point that orders memory.
  std::vector<llvm::SmallVector<std::pair<unsigned, Scope>, 0>> Barriers;
  llvm::DenseMap<const Object *,
                 llvm::SmallVector<std::pair<const Instruction *, Region>>>
      WritesTo;
  std::map<std::tuple<const Block *, bool, bool, Scope, const Loop *>, Walk>
      Walks;
  std::map<const Instruction *, std::vector<Conflict>> Known;
};

} // namespace synclint

#endif
