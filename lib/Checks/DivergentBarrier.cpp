//===- DivergentBarrier.cpp - cuda-divergent-barrier ----------------------===//

#include "Checks/CountedBarrier.h"
#include "Checks/Engine/Checker.h"

namespace synclint {

namespace {

class DivergentBarrier final : public Checker {
  bool wantsMissedBarriers() const override { return true; }
  void checkMissedBarrier(LaunchContext &Kernel,
                          const Miss &Found) const override;
  void checkLaunch(LaunchContext &Kernel) const override {
    checkCountedBarriers(Kernel);
  }
};

} // namespace

void DivergentBarrier::checkMissedBarrier(LaunchContext &Kernel,
                                          const Miss &Found) const {
  if (Found.EarlyReturn)
    return;
  const std::string Group = scopeName(Found.first().Group).str();
  const bool Loops = Kernel.leavesLoopOf(*Found.Branch, Found.first());
  Kernel.report(
      Check::DivergentBarrier, Found,
      [&](const std::string &What) {
        return Loops ? "threads of a " + Group + " reach " + What +
                           " a different number of times"
                     : "only some threads of a " + Group + " reach " + What;
      },
      Loops ? "threads leave the loop at different times here"
      : Found.test().is(Flag::Dispatch)
          ? "threads choose different targets here"
          : "threads go different ways here",
      Kernel.adviseOnBarrier(
          Found, Kernel.Out.note(
                     siteOf(Found.test()).Span,
                     Loops ? "run the loop as often in every thread, and "
                             "guard the work inside it"
                           : "let every thread reach the barrier, and guard "
                             "only the work")));
}

std::unique_ptr<Checker> createDivergentBarrier() {
  return std::make_unique<DivergentBarrier>();
}

} // namespace synclint
