//===- UnawaitedAsyncCopy.cpp - cuda-unawaited-async-copy -----------------===//

#include "Checks/Engine/FaultContext.h"

namespace synclint {

namespace {

class UnawaitedAsyncCopy final : public MemoryFaultChecker {
  void checkMemoryFault(FaultContext &Seen) const override;
};

} // namespace

void UnawaitedAsyncCopy::checkMemoryFault(FaultContext &Seen) const {
  const MemoryFault &Fault = Seen.Fault;
  if (Fault.What != MemoryFault::UnawaitedCopy)
    return;
  std::optional<Explanation> Notes =
      Seen.open(Check::UnawaitedAsyncCopy, Fault.Later,
                llvm::Twine(Fault.Later.Writes ? "this can overwrite "
                                               : "this can read ") +
                    Seen.element() + " while an asynchronous copy is still " +
                    (Fault.Earlier.Writes ? "writing" : "reading") + " it");
  if (!Notes)
    return;
  Seen.addEvent(*Notes, Fault.Earlier);
  Seen.addEvent(*Notes, Fault.Later, ", and no wait has covered the copy");
  Seen.addLaunch(*Notes);
  Notes->add(Seen.siteOf(Fault.Later).Span,
             Fault.Earlier.At->completion() >= Completion::BarrierBytes
                 ? "first wait for the phase of the barrier on which the copy "
                   "completes"
                 : "first commit the copy, wait until its group is no longer "
                   "among those left pending, and let other threads wait at a "
                   "barrier after that");
}

std::unique_ptr<Checker> createUnawaitedAsyncCopy() {
  return std::make_unique<UnawaitedAsyncCopy>();
}

} // namespace synclint
