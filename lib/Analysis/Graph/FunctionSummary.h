//===- FunctionSummary.h - What a function and its callees do ---*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_FUNCTIONSUMMARY_H
#define SYNCLINT_ANALYSIS_GRAPH_FUNCTIONSUMMARY_H

#include "IR/IR.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace synclint {

/// Just enough to decide what to inline, and to stand in for a call until then.
struct FunctionSummary {
  /// The widest scope of a sync point, if there is one.
  std::optional<Scope> WidestSync;
  /// The scope of one shows only after inlining, and counts as Block above.
  bool HasUnknownScope = false;
  /// A function outside system headers leads to one.
  bool SyncsInUserCode = false;
  bool Exits = false;
  /// It copies asynchronously, waits for that, or uses a barrier in memory.
  bool HasAsync = false;
  /// It stores, or stores a pointer, somewhere other than in its own locals.
  bool Writes = false, WritesPointers = false;
  /// It reads something that can vary, other than through its arguments.
  bool HasSources = false;
  bool IsRecursive = false;
  /// It branches, or does anything else that could matter besides its result.
  bool HasEffect = false;
  /// Bit N is set if axis N of an index or a size is read.
  unsigned Axes = 0;
  /// The number of instructions with all calls inlined. Saturates.
  unsigned Size = 0;
  /// The shared and global variables that it names.
  llvm::SmallSetVector<const Object *, 2> Globals;
  /// Calls to code that is not visible.
  llvm::SmallSetVector<const Instruction *, 2> HiddenCalls;
  /// Operations that may wait or store, and have no model.
  llvm::SmallSetVector<const Instruction *, 2> WithoutModel;
  /// The functions that have Function::Omitted.
  llvm::SmallSetVector<const Function *, 2> Incomplete;
  /// A function that has a parse error.
  const Function *Broken = nullptr;
};

class SummaryCache {
public:
  explicit SummaryCache(Module &Mod) : Mod(Mod) {}

  /// Lowers \p F and all that it calls.
  const FunctionSummary &of(Function &F);

private:
  void summarize(llvm::ArrayRef<Function *> Component);
  unsigned trim(Function &F);
  const FunctionSummary *finished(const Function &F) const;

  Module &Mod;
  /// Functions that call each other share one summary.
  llvm::DenseMap<const Function *, const FunctionSummary *> ByFunction;
  std::deque<FunctionSummary> All;
};

} // namespace synclint

#endif
