//===- MbarrierMismatch.cpp - cuda-mbarrier-mismatch ----------------------===//

#include "Checks/Engine/FaultContext.h"
#include "llvm/Support/FormatVariadic.h"

namespace synclint {

namespace {

class MbarrierMismatch final : public MemoryFaultChecker {
  void checkMemoryFault(FaultContext &Seen) const override;
};

} // namespace

void MbarrierMismatch::checkMemoryFault(FaultContext &Seen) const {
  const MemoryFault &Fault = Seen.Fault;
  if (!Fault.breaksProtocol())
    return;
  const std::string Phase =
      llvm::formatv("phase {0} of {1}", Fault.Phase, Seen.element());
  const std::string Waiters =
      Seen.threads(Fault.Later.Thread, Fault.LastThread);
  const std::string Wait =
      Waiters + (Fault.LastThread > Fault.Later.Thread ? " wait" : " waits") +
      " here for " + Phase;
  const bool BlamesArrival =
      Fault.Earlier.At && Fault.What != MemoryFault::MissingArrivals;
  std::string Message, Advice;
  switch (Fault.What) {
  case MemoryFault::MissingArrivals:
    Message = llvm::formatv("{0}, which has {1} of {2} arrivals and never ends",
                            Wait, Fault.Has, Fault.Needs);
    Advice =
        Fault.Has == 0 && Fault.Phase > 0
            ? "flip the parity with each phase, and let each wait have its "
              "arrivals"
            : "make the count that it is initialised with the number of "
              "arrivals in each phase, and let threads that leave drop out";
    break;
  case MemoryFault::WrongBytes:
    Message = llvm::formatv("{0} expects {1} bytes, but its copies bring {2}",
                            Phase, Fault.Needs, Fault.Has);
    Advice = "expect the sum of the sizes of the phase's copies, in bytes";
    break;
  default:
    Message = llvm::formatv(
        "{0} can be followed by the next before {1} {2} seen it, and the wait "
        "then hangs or passes too soon",
        Phase, Waiters, Fault.LastThread > Fault.Later.Thread ? "have" : "has");
    Advice = "let the next phase end only after every warp that waits has got "
             "past this one";
  }
  const Event &At = BlamesArrival ? Fault.Earlier : Fault.Later;
  std::optional<Explanation> Notes =
      Seen.open(Check::MbarrierMismatch, At, Message);
  if (!Notes)
    return;
  if (BlamesArrival)
    Notes->add(Seen.siteOf(Fault.Later).Span, Wait);
  else if (Fault.Earlier.At)
    Notes->add(Seen.siteOf(Fault.Earlier).Span, "the last to arrive is " +
                                                    Seen.thread(Fault.Earlier) +
                                                    ", here");
  Seen.addLaunch(*Notes);
  Notes->add(Seen.siteOf(At).Span, Advice);
}

std::unique_ptr<Checker> createMbarrierMismatch() {
  return std::make_unique<MbarrierMismatch>();
}

} // namespace synclint
