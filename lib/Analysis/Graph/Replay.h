//===- Replay.h - Runs one thread on concrete values ------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_REPLAY_H
#define SYNCLINT_ANALYSIS_GRAPH_REPLAY_H

#include "Analysis/Graph/Graph.h"

namespace synclint {

/// Runs just the part of a graph that decides how often a block is reached.
/// What is in memory is never known.
class Replay {
public:
  /// Gives the value of an Argument or a Register.
  using Inputs =
      llvm::function_ref<std::optional<int64_t>(const Instruction &)>;
  /// The iteration of each loop around the target, outermost first.
  using Arrival = llvm::SmallVector<unsigned, 2>;

  /// With \p Within, only that loop is run, and what comes before it is unknown
  /// unless it is constant.
  Replay(const Graph &G, const Instruction &Target,
         const Loop *Within = nullptr);

  /// Gives nothing if a deciding value is unknown or the run is too long.
  std::optional<std::vector<Arrival>> run(Inputs Input);

  /// Whether the inputs are all that it needs.
  bool isClosed() const { return Closed; }
  /// The target's value at each arrival of the last run, where known.
  llvm::ArrayRef<std::optional<int64_t>> targetValues() const { return Seen; }
  /// The arguments and registers that can matter.
  llvm::ArrayRef<const Instruction *> inputs() const { return Needed; }

private:
  std::optional<int64_t> valueOf(const Instruction &I) const {
    return I.Constant ? I.Constant : Values.lookup(&I);
  }
  std::optional<int64_t> compute(const Instruction &I, Inputs Input) const;
  void enterHeader(const Block &Header, bool Again);

  const Graph &G;
  const Instruction &Target;
  const Loop *Within;
  bool Closed = true;
  llvm::DenseSet<const Instruction *> Slice;
  llvm::SmallVector<const Instruction *> Needed;
  llvm::DenseMap<const Instruction *, std::optional<int64_t>> Values;
  llvm::DenseMap<const Loop *, unsigned> Iterations;
  std::vector<std::optional<int64_t>> Seen;
};

/// The values that \p I takes in a loop that runs the same way every time.
std::optional<llvm::SmallVector<int64_t>>
valuesInLoop(const Graph &G, const Loop &L, const Instruction &I);

} // namespace synclint

#endif
