//===- Program.h - The part of a graph that the simulator runs --*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_SIMULATOR_PROGRAM_H
#define SYNCLINT_ANALYSIS_SIMULATOR_PROGRAM_H

#include "Analysis/Memory/AccessPairs.h"
#include "Analysis/Simulator/Arithmetic.h"

namespace synclint {

/// A thread's register if it is not negative, and otherwise the complement of
/// an index among the values that all threads share.
using Slot = int32_t;

struct Step {
  const Instruction *I;
  /// A branch that decides nothing of interest becomes a jump.
  Opcode Op;
  /// Load: it may pass a value to a shuffle or a vote.
  bool FeedsExchange = false;
  /// Load: a loop with no sync point waits for it to change.
  bool Spins = false;
  /// Load, Store: it may race.
  bool IsWatched = false;
  Slot Result = 0;
  /// The loop whose iteration a note would give, or -1.
  int NamedLoop = -1;
  /// Into Program::Operations, or for a terminator into Program::Edges.
  unsigned Detail = 0;
  llvm::SmallVector<Slot, 4> Operands;
};

struct Edge {
  static constexpr unsigned End = ~0U;

  unsigned Target = End;
  /// The loop whose header it leads to, and the outermost that it leaves; or
  /// -1.
  int Enters = -1, Leaves = -1;
  bool IsBack = false;
};

struct ProgramLoop {
  struct Phi {
    Slot Result, First, Next;
  };

  Slot Counter = 0;
  llvm::SmallVector<Phi, 2> Phis;
  /// The integers that it computes.
  llvm::SmallVector<Slot> Results;
  bool HasSync = false;
  /// Each round has the same plain barriers, so rounds can be left out.
  bool IsRegular = true;
};

/// Keeps only the instructions that addresses, branches and sync points need.
/// \p WithValues also keeps all that is stored.
class Program {
public:
  Program(const Graph &G, const AccessPairs &Pairs, bool WithValues);

  const Graph &G;
  const bool WithValues;
  std::vector<Step> Steps;
  /// A branch has three: to its successors, and to where they join.
  std::vector<Edge> Edges;
  std::vector<ProgramLoop> Loops;
  std::vector<OpaqueOperation> Operations;
  /// The constants and the inputs of the kernel. Null stands for Skipped.
  std::vector<const Instruction *> Shared = {nullptr};
  /// The branches that decide whether a sync point runs.
  llvm::DenseSet<const Instruction *> GuardsSync;
  unsigned RegisterCount = 0;

private:
  bool isConstant(const Instruction &I) const;
  void need(const Instruction &I);
  void slice(const AccessPairs &Pairs);
  void describeLoops();
  Slot slotOf(const Instruction &I);
  void addStep(const Instruction &I);
  void linkBlocks();
  Edge edgeTo(const Block &From, const Block *To) const;
  void markLoads(llvm::SmallVector<const Instruction *> From, bool Step::*Mark,
                 bool OnlyVolatile);

  llvm::DenseSet<const Instruction *> Needed, KeepsValue;
  llvm::SmallVector<const Instruction *> Pending;
  llvm::DenseMap<const Instruction *, Slot> Slots;
  llvm::DenseMap<const Instruction *, unsigned> StepOf;
  llvm::DenseMap<const Loop *, int> LoopNumbers;
  /// By block.
  std::vector<unsigned> Starts;
};

/// Whether \p I stands for code that is not known, and that may wait or store.
bool isUnknownCode(const Instruction &I);

} // namespace synclint

#endif
