//===- Graph.h - One SSA graph for an entry function ------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_GRAPH_H
#define SYNCLINT_ANALYSIS_GRAPH_GRAPH_H

#include "Analysis/Graph/ControlFlow.h"
#include "Analysis/Graph/FunctionSummary.h"
#include "Analysis/Graph/Region.h"
#include "llvm/ADT/MapVector.h"

namespace synclint {

/// Decides which calls are inlined, and outlives the graphs built from it, so
/// that a later graph can inline more.
class InliningPlan {
public:
  using Rule = std::function<bool(Function &)>;

  /// Calls for which \p Always holds are inlined from the start.
  InliningPlan(Function &Entry, Rule Always);

  Frame &root() { return Root; }
  Frame &frameFor(Frame &Caller, const Instruction &Call);
  bool inlines(const Frame &F) const;
  /// Inlines a call from now on and, if \p Deep, all the calls below it.
  /// Returns whether that is a change.
  bool expand(const Frame &F, bool Deep) {
    return Expanded.try_emplace(&F, Deep).second;
  }

  /// Each thread calls the entry with arguments of its own, other than `this`.
  bool ArgumentsVary = false;

private:
  Frame Root;
  Rule Always;
  llvm::DenseMap<std::pair<const Frame *, const Instruction *>,
                 std::unique_ptr<Frame>>
      Frames;
  llvm::DenseMap<const Frame *, bool> Expanded;
};

class Graph {
  Storage Memory;

public:
  using PassObserver =
      llvm::function_ref<void(llvm::StringRef Pass, const Body &Code)>;

  /// Gives nothing if the graph would be larger than \p Limit instructions.
  /// Host code has no \p Summaries summaries, as most of what it calls is never
  /// worth lowering.
  static std::unique_ptr<Graph> build(Module &Mod, InliningPlan &Plan,
                                      SummaryCache *Summaries, unsigned Limit,
                                      PassObserver Observe = {});

  const Function &Entry;
  const unsigned WarpSize;
  Body Code{Memory};
  ControlFlow Flow;
  /// The calls that have a body but are not inlined.
  llvm::DenseMap<const Instruction *, const Frame *> Deferred;
  /// Those of them that may have moved pointers.
  std::vector<const Instruction *> MovedPointers;
  /// The functions that are inlined.
  llvm::DenseSet<const Function *> Inlined;
  /// The accesses to memory that other threads can see.
  llvm::DenseMap<const Instruction *, Regions> Reads;
  llvm::MapVector<const Instruction *, Regions> Writes;

  /// Gives the object an address of its own.
  const Object *createObject(Object Like);
  /// In reverse post-order.
  llvm::SmallVector<const Instruction *> all(Opcode Op) const;
  llvm::ArrayRef<const Instruction *> users(const Instruction &I) const;
  /// Orders the instructions. Zero for one that folding removed.
  unsigned position(const Instruction &I) const { return Positions[I.Id]; }
  /// Numbers instructions in the order in which they are asked about. Unlike an
  /// Id, that tends to be the same in the instantiations of a template.
  unsigned ordinal(const Instruction &I) const {
    return Ordinals.try_emplace(&I, Ordinals.size()).first->second;
  }
  /// See Flag::Guessed.
  bool restsOnGuess(const Instruction &I) const;
  /// Whether nothing in the graph writes what \p Load reads.
  bool readsConstant(const Instruction &Load) const;

  Graph(const Function &Entry, unsigned WarpSize)
      : Entry(Entry), WarpSize(WarpSize) {}

private:
  int64_t ObjectCount = 0;
  std::vector<unsigned> Positions;
  llvm::DenseSet<const Object *> Written;
  mutable llvm::DenseMap<const Instruction *, unsigned> Ordinals;
  mutable std::vector<llvm::SmallVector<const Instruction *, 2>> Users;
};

} // namespace synclint

#endif
