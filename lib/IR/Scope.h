//===- Scope.h - Nested groups of GPU threads -------------------*- C++ -*-===//

#ifndef SYNCLINT_IR_SCOPE_H
#define SYNCLINT_IR_SCOPE_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace synclint {

/// A group of threads. Each scope contains those before it. Below Block, a
/// scope is an aligned run of consecutive linear thread ids.
enum class Scope : uint8_t {
  Thread,
  Lanes2,
  Lanes4,
  Lanes8,
  Lanes16,
  Lanes32,
  Lanes64,
  Lanes128,
  Lanes256,
  Lanes512,
  Block,
  Cluster,
  Grid,
};

/// The widest scope whose runs lie inside aligned runs of \p Lanes threads.
Scope scopeOfLanes(uint64_t Lanes);

/// The number of threads in a scope below Block.
inline unsigned laneCount(Scope S) { return 1U << static_cast<unsigned>(S); }

/// Reads the names that users write: grid, cluster, block, warpgroup and warp.
std::optional<Scope> parseScope(llvm::StringRef Name, unsigned WarpSize = 32);

/// A noun for messages, such as "block".
llvm::StringRef scopeName(Scope S, unsigned WarpSize = 32);

} // namespace synclint

#endif
