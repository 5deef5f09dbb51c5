//===- LaunchContext.h - What the checks work with --------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_LAUNCHCONTEXT_H
#define SYNCLINT_CHECKS_ENGINE_LAUNCHCONTEXT_H

#include "Analysis/Prover/Prover.h"
#include "Checks/Engine/Explanation.h"
#include "Core/Options.h"

namespace synclint {

/// Threads that part at a branch can leave others waiting at these sync points.
struct Miss {
  const Block *Branch;
  /// The first that is affected, and then a few more.
  llvm::SmallVector<const SyncPoint *, 4> Points;
  /// It has been reported already, and was not proved again.
  bool IsRepeat = false;
  /// For a barrier: the return from the kernel, if nothing else is at fault.
  const Block *EarlyReturn = nullptr;
  /// One of the points: a shuffle that reads a lane which does not come.
  const SyncPoint *Reader = nullptr;

  const Instruction &test() const { return *Branch->terminator(); }
  const SyncPoint &first() const { return *Points.front(); }
};

/// A barrier finding, for the repair.
struct Repairable {
  Site Where;
  const Block *Branch;
};

/// One kernel under one launch.
struct LaunchContext {
  const Graph &G;
  llvm::ArrayRef<SyncPoint> Points;
  const Launch &L;
  Prover &Proof;
  Reporter &Out;
  SummaryCache &Summaries;
  std::vector<Repairable> Repairs;

  /// Hands over a miss for each branch, among the sync points that \p Include
  /// accepts. Leaves out branches that could add nothing to what is reported.
  /// The first cause at a sync point is the one blamed, so the misses for which
  /// \p IsMild holds come last.
  void forEachMiss(llvm::function_ref<bool(const SyncPoint &)> Include,
                   llvm::function_ref<void(Miss &)> Handle,
                   llvm::function_ref<bool(Miss &)> IsMild = {});

  /// Does so for the barriers of a block or more.
  void forEachMissedBarrier(llvm::function_ref<void(Miss &)> Handle);

  /// Which of the sync points \p Behind a branch can be missed because of it.
  Miss judge(const Block &Branch, llvm::ArrayRef<const SyncPoint *> Behind);

  /// Gives the warning and its notes, ending with those of \p Advice.
  void report(Check Kind, const Miss &Found,
              llvm::function_ref<std::string(const std::string &What)> Message,
              const llvm::Twine &BranchNote, llvm::ArrayRef<Note> Advice);

  /// Names a fact that clears the finding at \p Where. If it is not \p IsNew,
  /// the fact named so far must clear this launch too, or is taken back.
  void offerPrecondition(Check Kind, const Miss &Found, const Site &Where,
                         bool IsNew);

  /// Advises to delete the barriers if they order nothing, or else \p
  /// Otherwise.
  Note adviseOnBarrier(const Miss &Found, Note Otherwise) const;

  /// Whether threads that go one way at the branch leave a loop around \p Point
  /// that the others stay in.
  bool leavesLoopOf(const Block &Branch, const SyncPoint &Point) const;
};

} // namespace synclint

#endif
