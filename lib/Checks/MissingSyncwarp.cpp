//===- MissingSyncwarp.cpp - cuda-missing-syncwarp ------------------------===//

#include "Checks/Engine/FaultContext.h"

namespace synclint {

namespace {

class MissingSyncwarp final : public MemoryFaultChecker {
  void checkMemoryFault(FaultContext &Seen) const override;
};

} // namespace

void MissingSyncwarp::checkMemoryFault(FaultContext &Seen) const {
  if (Seen.Fault.What == MemoryFault::RaceInWarp)
    Seen.reportRace(Check::MissingSyncwarp, "__syncwarp()");
}

std::unique_ptr<Checker> createMissingSyncwarp() {
  return std::make_unique<MissingSyncwarp>();
}

} // namespace synclint
