//===- KernelChecker.h - Checks one kernel after another --------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_KERNELCHECKER_H
#define SYNCLINT_CHECKS_ENGINE_KERNELCHECKER_H

#include "Checks/Engine/KernelLaunches.h"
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
  KernelChecker(Program &Whole, ParseTrouble &Trouble, Reporter &Out,
                const Options &Opts, Solver &Search, const ParseLog &Log)
      : Whole(Whole), Trouble(Trouble), Out(Out), Opts(Opts), Search(Search),
        Known(Whole), Launches(Whole, Trouble, Opts), Fixes(Whole, Known),
        LeftOut(Whole, Known, Log) {}

  /// \p Entry is a kernel, or a device function that no kernel calls.
  KernelReport check(const clang::FunctionDecl &Entry);
  /// The functions that can run in the entry that was checked last, if that
  /// has a sync point.
  llvm::ArrayRef<const Function *> lastVisited() const {
    return Visited.getArrayRef();
  }
  const Summary &summaryOf(const clang::FunctionDecl &F) {
    return Known.of(Whole.function(F));
  }
  /// Call once, after the last check.
  void finish(Result &Into) {
    Fixes.attach(Out);
    LeftOut.reportRest(Out, Into);
  }

private:
  /// A graph in which no suspect rests on a call that is not inlined.
  struct Settled {
    std::unique_ptr<Graph> G;
    std::unique_ptr<Races> Conflicts;
    std::vector<SyncPoint> Points;
    bool HasSuspects = false;
  };

  std::optional<Settled> settle(InliningPlan &Plan);
  bool expandCauses(Settled &State, InliningPlan &Plan);
  std::optional<Note> checkGraph(Function &Entry, KernelReport &Report);
  std::vector<Launch> launchesToJudge(Settled &State, unsigned AxesRead);
  void checkLaunches(Settled &State, unsigned AxesRead);
  bool needsItsLaunches(Settled &State, unsigned AxesRead);
  void listAssumptions(const Settled &State);

  Program &Whole;
  ParseTrouble &Trouble;
  Reporter &Out;
  const Options &Opts;
  Solver &Search;
  Summaries Known;
  KernelLaunches Launches;
  Repairs Fixes;
  llvm::SetVector<const Function *> Visited;
  Omissions LeftOut;
};

} // namespace synclint

#endif
