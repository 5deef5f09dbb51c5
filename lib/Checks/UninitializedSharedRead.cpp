//===- UninitializedSharedRead.cpp - cuda-uninitialized-shared-read -------===//

#include "Checks/Engine/FaultContext.h"

namespace synclint {

namespace {

class UninitializedSharedRead final : public MemoryFaultChecker {
  void checkMemoryFault(FaultContext &Seen) const override;
};

} // namespace

void UninitializedSharedRead::checkMemoryFault(FaultContext &Seen) const {
  const MemoryFault &Fault = Seen.Fault;
  if (Fault.What != MemoryFault::UnwrittenRead)
    return;
  std::optional<Explanation> Notes =
      Seen.open(Check::UninitializedSharedRead, Fault.Earlier,
                "a result comes from " + Seen.element() +
                    ", which no thread has written");
  if (!Notes)
    return;
  Seen.addEvent(*Notes, Fault.Earlier);
  Notes->add(Seen.siteOf(Fault.Later).Span,
             Seen.thread(Fault.Later) +
                 " uses what comes of it here, in an address or in a store to "
                 "global memory");
  Seen.addLaunch(*Notes);
  if (const Instruction *Store = findFillingStore(Seen.G, Fault))
    Notes->add(siteOf(*Store).Span, "this store leaves it out: write a neutral "
                                    "value to each cell that is read");
  else
    Notes->add(Seen.siteOf(Fault.Earlier).Span,
               "shared memory starts with any contents: write it first, and "
               "then wait at a barrier");
}

std::unique_ptr<Checker> createUninitializedSharedRead() {
  return std::make_unique<UninitializedSharedRead>();
}

} // namespace synclint
