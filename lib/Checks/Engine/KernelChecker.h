//===- KernelChecker.h - Checks one kernel after another --------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_KERNELCHECKER_H
#define SYNCLINT_CHECKS_ENGINE_KERNELCHECKER_H

#include "Checks/Engine/Checker.h"
#include "Checks/Engine/KernelLaunches.h"
#include "Checks/Engine/MemoryChecker.h"
#include "Checks/Engine/Omissions.h"
#include "Checks/Engine/Repairs.h"

namespace synclint {

/// Names a function alike in all translation units and instantiations.
inline Note keyOf(const Function &F, const Reporter &Out) {
  return Out.note(F.Loc, F.Name);
}

/// Holds what the kernels of a translation unit share.
class KernelChecker {
public:
  KernelChecker(ASTModule &Mod, ParseErrors &Errors, Reporter &Out,
                const Options &Opts, Solver &Smt, const ParseLog &Log,
                const Checkers &Checks, const Imports &Given, Linkage &Links)
      : Mod(Mod), Errors(Errors), Out(Out), Smt(Smt), Checks(Checks),
        Summaries(Mod), Links(Links), Launches(Mod, Errors, Opts, Given, Links),
        Fixes(Mod, Summaries), LeftOut(Mod, Summaries, Log),
        Memory(Mod, Summaries, Launches, Out, Fixes, Smt, Checks,
               Log.IsLockstep) {}

  /// \p Entry is a kernel, or a device function that no kernel calls.
  KernelReport check(const clang::FunctionDecl &Entry);
  /// The functions that can run in the entry that was checked last, if that
  /// has a sync point.
  llvm::ArrayRef<Function *> lastVisited() const {
    return Visited.getArrayRef();
  }
  const FunctionSummary &summaryOf(const clang::FunctionDecl &F) {
    return Summaries.of(Mod.function(F));
  }
  const FunctionSummary &summaryOf(Function &F) { return Summaries.of(F); }
  /// Call once, after the last check.
  void finish(Result &Into) {
    Fixes.attach(Out);
    LeftOut.reportRest(Out, Into);
  }

private:
  /// A graph in which no suspect rests on a call that is not inlined.
  struct Settled {
    std::unique_ptr<Graph> G;
    std::unique_ptr<ConflictAnalysis> Conflicts;
    std::vector<SyncPoint> Points;
    bool HasSuspects = false;
    /// A check has questions of its own.
    bool HasQuestions = false;
  };

  std::optional<Settled> settle(InliningPlan &Plan);
  bool anyCheck(llvm::function_ref<bool(const Checker &)> Holds) const {
    return llvm::any_of(llvm::make_pointee_range(Checks), Holds);
  }
  bool expandCauses(Settled &State, InliningPlan &Plan);
  std::optional<Note> checkGraph(Function &Entry, KernelReport &Report);
  std::vector<Launch> launchesToJudge(Settled &State, unsigned AxesRead);
  void checkLaunches(Settled &State, unsigned AxesRead);
  bool needsItsLaunches(Settled &State, unsigned AxesRead);
  void listAssumptions(const Settled &State);

  ASTModule &Mod;
  ParseErrors &Errors;
  Reporter &Out;
  Solver &Smt;
  const Checkers &Checks;
  SummaryCache Summaries;
  Linkage &Links;
  KernelLaunches Launches;
  Repairs Fixes;
  llvm::SetVector<Function *> Visited;
  Omissions LeftOut;
  MemoryChecker Memory;
};

} // namespace synclint

#endif
