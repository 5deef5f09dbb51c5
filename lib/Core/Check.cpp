//===- Check.cpp - The checks and their names -----------------------------===//

#include "Core/Check.h"

namespace synclint {

static constexpr CheckInfo Checks[] = {
#define CHECK(Id, Name, OnByDefault, Family, Summary)                          \
  {Check::Id, Name, OnByDefault, Check::Family, Summary},
#include "Core/Checks.def"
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

std::set<Check> defaultChecks() {
  std::set<Check> On;
  for (const CheckInfo &Info : Checks)
    if (Info.OnByDefault)
      On.insert(Info.Id);
  return On;
}

} // namespace synclint
