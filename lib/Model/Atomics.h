//===- Atomics.h - What an atomic operation computes ------------*- C++ -*-===//

#ifndef SYNCLINT_MODEL_ATOMICS_H
#define SYNCLINT_MODEL_ATOMICS_H

#include "llvm/ADT/StringRef.h"

namespace synclint {

enum class AtomicOperation : uint8_t {
  Load,
  Store,
  Exchange,
  CompareExchange,
  Add,
  Sub,
  Min,
  Max,
  And,
  Or,
  Xor,
  /// These two wrap around at their operand.
  Increment,
  Decrement,
  Other,
};

/// Reads the operation from the words of a name, such as "atomicAdd_block",
/// "__sync_fetch_and_or" or "atom.shared.cas.b32".
AtomicOperation findAtomicOperation(llvm::StringRef Name);

/// Whether a function of this name gives the value that it stores.
bool givesNewValue(llvm::StringRef Name);

} // namespace synclint

#endif
