//===- Check.cpp - The checks and their names -----------------------------===//

#include "Core/Check.h"

namespace synclint {

static constexpr CheckInfo Checks[] = {
    {Check::DivergentBarrier, "cuda-divergent-barrier",
     "A block, cluster or grid barrier that only some of its threads reach",
     true},
    {Check::BarrierAfterReturn, "cuda-barrier-after-return",
     "A barrier that threads miss because they returned from the kernel", true},
    {Check::DivergentWarpSync, "cuda-divergent-warp-sync",
     "A warp or tile collective whose mask and callers differ", true},
    {Check::WarpDivergence, "cuda-warp-divergence",
     "A costly branch that splits every warp", false},
};

llvm::ArrayRef<CheckInfo> allChecks() { return Checks; }

const CheckInfo &checkInfo(Check Id) {
  return Checks[static_cast<unsigned>(Id)];
}

std::optional<Check> findCheck(llvm::StringRef Name) {
  for (const CheckInfo &Info : Checks)
    if (Info.Name == Name)
      return Info.Id;
  return std::nullopt;
}

} // namespace synclint
