//===- Cub.h - CUB's block and warp collectives -----------------*- C++ -*-===//
//
// Whether a collective has a barrier inside depends on its class, its method,
// its algorithm and the number of threads.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_MODEL_CUB_H
#define SYNCLINT_MODEL_CUB_H

#include "Model/Primitive.h"

namespace synclint {

/// A call to a method or constructor of one of CUB's classes.
struct CubCall {
  llvm::StringRef Class;
  /// A constructor has the name of its class.
  llvm::StringRef Method;
  /// The enumerator among the template arguments, such as BLOCK_SCAN_RAKING,
  /// or empty if the default applies.
  llvm::StringRef Algorithm;
  /// The template arguments that are numbers, where they are known.
  llvm::SmallVector<std::optional<int64_t>> Numbers;
  unsigned ArgumentCount = 0;
  bool HasPrefixCallback = false;
};

/// How a collective uses its temporary storage around the barriers inside it.
enum class StorageUse : uint8_t {
  None,
  /// Threads write it before the first, and others read that after the last.
  Exchange,
  /// It is in use at both ends too, but the same collective may follow at once.
  Repeatable,
  /// It starts with a barrier, and reads after the last.
  ReadsLast,
};

struct CubCollective {
  /// Who must call it together.
  Scope Group;
  /// Its result is the same across the group.
  bool Broadcasts;
  /// If not zero, only this many lanes of the warp take part.
  unsigned OddWidth = 0;
  StorageUse Storage = StorageUse::None;
};

bool isCubNamespace(llvm::StringRef Name);

/// Whether the class is modelled, so that its bodies are never read.
bool isCubCollectiveClass(llvm::StringRef Class);

CubCollective findCubCollective(const CubCall &Call, unsigned WarpSize);

/// Whether an output parameter of this name is the same across the group.
bool isCubAggregate(llvm::StringRef Parameter);

/// Whether a parameter is only read, though it is not const.
bool isCubInput(llvm::StringRef Method, llvm::StringRef Parameter);

/// Whether a parameter of this name is a functor that the first warp calls.
bool isCubPrefixCallback(llvm::StringRef Parameter);

} // namespace synclint

#endif
