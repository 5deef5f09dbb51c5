//===- Check.h - The checks and their names ---------------------*- C++ -*-===//

#ifndef SYNCLINT_CORE_CHECK_H
#define SYNCLINT_CORE_CHECK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <set>

namespace synclint {

enum class Check : uint8_t {
#define CHECK(Id, ...) Id,
#include "Core/Checks.def"
};

struct CheckInfo {
  Check Id;
  /// Also names the check's page, docs/checks/NAME.md.
  llvm::StringLiteral Name;
  bool OnByDefault;
  Check Family;
  llvm::StringLiteral Summary;
};

llvm::ArrayRef<CheckInfo> allChecks();
const CheckInfo &checkInfo(Check Id);
std::optional<Check> findCheck(llvm::StringRef Name);
std::set<Check> defaultChecks();

} // namespace synclint

#endif
