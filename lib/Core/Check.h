//===- Check.h - The checks and their names ---------------------*- C++ -*-===//

#ifndef SYNCLINT_CORE_CHECK_H
#define SYNCLINT_CORE_CHECK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace synclint {

enum class Check : uint8_t {
  DivergentBarrier,
  BarrierAfterReturn,
  DivergentWarpSync,
  WarpDivergence,
};

struct CheckInfo {
  Check Id;
  /// Also names the check's page, docs/checks/NAME.md.
  llvm::StringLiteral Name;
  llvm::StringLiteral Summary;
  bool OnByDefault;
};

llvm::ArrayRef<CheckInfo> allChecks();
const CheckInfo &checkInfo(Check Id);
std::optional<Check> findCheck(llvm::StringRef Name);

} // namespace synclint

#endif
