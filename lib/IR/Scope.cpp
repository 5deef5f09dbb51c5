//===- Scope.cpp - Nested groups of GPU threads ---------------------------===//

#include "IR/Scope.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/bit.h"
#include <algorithm>

namespace synclint {

Scope scopeOfLanes(uint64_t Lanes) {
  if (Lanes == 0)
    return Scope::Thread;
  return static_cast<Scope>(
      std::min(llvm::countr_zero(Lanes), static_cast<int>(Scope::Block)));
}

std::optional<Scope> parseScope(llvm::StringRef Name, unsigned WarpSize) {
  return llvm::StringSwitch<std::optional<Scope>>(Name)
      .Case("grid", Scope::Grid)
      .Case("cluster", Scope::Cluster)
      .Case("block", Scope::Block)
      .Case("warpgroup", Scope::Lanes128)
      .Case("warp", scopeOfLanes(WarpSize))
      .Default(std::nullopt);
}

llvm::StringRef scopeName(Scope S, unsigned WarpSize) {
  switch (S) {
  case Scope::Grid:
    return "grid";
  case Scope::Cluster:
    return "cluster";
  case Scope::Block:
    return "block";
  case Scope::Lanes128:
    return "warpgroup";
  case Scope::Thread:
    return "thread";
  default:
    return laneCount(S) == WarpSize ? "warp" : "tile";
  }
}

} // namespace synclint
