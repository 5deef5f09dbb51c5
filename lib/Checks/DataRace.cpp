//===- DataRace.cpp - cuda-data-race --------------------------------------===//

#include "Checks/Engine/FaultContext.h"

namespace synclint {

namespace {

class DataRace final : public MemoryFaultChecker {
  void checkMemoryFault(FaultContext &Seen) const override;
};

} // namespace

void DataRace::checkMemoryFault(FaultContext &Seen) const {
  if (Seen.Fault.What == MemoryFault::Race)
    Seen.reportRace(Check::DataRace, "__syncthreads()");
}

std::unique_ptr<Checker> createDataRace() {
  return std::make_unique<DataRace>();
}

} // namespace synclint
