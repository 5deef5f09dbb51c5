//===- Groups.h - Cooperative groups ----------------------------*- C++ -*-===//

#ifndef SYNCLINT_MODEL_GROUPS_H
#define SYNCLINT_MODEL_GROUPS_H

#include "Model/Primitive.h"

namespace synclint {

inline constexpr llvm::StringLiteral GroupsNamespace = "cooperative_groups";

enum class GroupKind : uint8_t {
  /// thread_group, which can hold any of the others.
  Any,
  Coalesced,
  Tile,
  Block,
  Cluster,
  Grid,
};

std::optional<GroupKind> findGroupClass(llvm::StringRef Name);

/// Looks up a method of a group, whose first operand is then the group, or a
/// function of the namespace. A name that has no row gets one that promises
/// nothing about the result.
const Primitive &findGroupOperation(llvm::StringRef Name,
                                    std::optional<GroupKind> Receiver = {});

} // namespace synclint

#endif
