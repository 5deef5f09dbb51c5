//===- BarrierAfterReturn.cpp - cuda-barrier-after-return -----------------===//

#include "Checks/Engine/Checker.h"

namespace synclint {

namespace {

class BarrierAfterReturn final : public Checker {
  bool wantsMissedBarriers() const override { return true; }
  void checkMissedBarrier(LaunchContext &Kernel,
                          const Miss &Found) const override;
};

} // namespace

void BarrierAfterReturn::checkMissedBarrier(LaunchContext &Kernel,
                                            const Miss &Found) const {
  const Block &Branch = *Found.Branch, *Return = Found.EarlyReturn;
  if (!Return)
    return;

  std::string When = "whether a thread returns depends on this";
  if (!Found.test().is(Flag::Dispatch))
    for (const auto &[Arm, Word] :
         llvm::zip(Branch.Successors, std::array{"true", "false"}))
      if (Arm == Return)
        When = "some threads return when this is " + std::string(Word);
  const SourceSpan Statement = siteOf(*Return->terminator()).Span;
  Kernel.report(
      Check::BarrierAfterReturn, Found,
      [](const std::string &What) {
        return "threads that return early never reach " + What;
      },
      When,
      {Kernel.Out.note(
           Statement,
           Found.first().Group == Scope::Grid
               ? "a grid barrier waits even for threads that have left, so "
                 "this can hang"
               : "NVIDIA GPUs do not wait for threads that have left, but CUDA "
                 "does not promise that, and some other GPUs can hang"),
       Kernel.adviseOnBarrier(
           Found, Kernel.Out.note(Statement,
                                  "keep every thread alive: guard the work and "
                                  "leave the barrier unguarded"))});
}

std::unique_ptr<Checker> createBarrierAfterReturn() {
  return std::make_unique<BarrierAfterReturn>();
}

} // namespace synclint
