//===- Primitive.h - What a GPU primitive means -----------------*- C++ -*-===//
//
// Intrinsics, group methods and PTX instructions are rows of one shape. A new
// one is a row in the right table and a test.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_MODEL_PRIMITIVE_H
#define SYNCLINT_MODEL_PRIMITIVE_H

#include "IR/IR.h"

namespace synclint {

/// Who must reach a primitive together.
enum class Waits : uint8_t {
  Nobody,
  /// The lanes in the mask operand, or without one the whole warp.
  Warp,
  Warpgroup,
  /// The block, or as many threads as the count operand says.
  Block,
  Cluster,
  /// The members of the group operand.
  Group,
};

/// What a primitive gives back, or does besides waiting.
enum class Yields : uint8_t {
  /// As uniform as the operands and what they point to.
  Pure,
  Commutative,
  Varying,
  /// The same in all the threads that take part.
  Agreed,
  Ballot,
  MatchAny,
  ActiveMask,
  ShuffleIndex,
  ShuffleUp,
  ShuffleDown,
  ShuffleXor,
  FirstOperand,
  Min,
  Max,
  Product,
  LaneId,
  /// A vector whose elements are the operands.
  Vector,
  /// True in one lane of the mask.
  Elect,
  ClusterRank,
  ClusterSize,
  /// The value is a shared address, and the lane a block of the cluster.
  MapRank,
  Load,
  VolatileLoad,
  AtomicLoad,
  Store,
  AtomicStore,
  /// Updates what the pointer points to. Its name says how.
  Atomic,
  /// A row of a matrix for each of the first lanes.
  LoadRow,
  StoreRow,
  CopyMemory,
  Assume,
  Trap,
  Exit,
  /// Goes to a label of the same asm statement.
  Jump,

  // Asynchronous copies, and barriers in memory. Where they need a count, a
  // token or a parity, that is the bytes operand.
  CopyAsync,
  CopyInBulk,
  /// cuda::memcpy_async, which a group may share out.
  CopyTogether,
  MakePipeline,
  CommitCopies,
  AwaitCopies,
  BarrierInit,
  BarrierArrive,
  BarrierExpect,
  BarrierComplete,
  BarrierTrack,
  BarrierTest,
  BarrierOpaque,

  // About the group operand.
  NewGroup,
  Tile,
  Partition,
  Rank,
  Size,
  TileRank,
  TileCount,
  ThreadIndex,
  GroupIndex,
  BlockShape,
  PerBlock,
  PerCluster,
  PerGrid,
  /// Calls its second operand in one thread of the group.
  InvokeOne,

  // On the host.
  Launch,
  LaunchWithConfig,
  KernelQuery,
};

inline bool isAsync(Yields Result) {
  return Result >= Yields::CopyAsync && Result <= Yields::BarrierOpaque;
}

struct Primitive {
  /// A trailing * matches any ending.
  llvm::StringLiteral Name;
  Waits Sync;
  Yields Result;
  /// One letter per operand: group, mask, value, second value (u), lane, width,
  /// PTX's clamp (k), id, count, pointer, source, bytes, function, destination,
  /// output parameter, address of a barrier, or '-'. A count is optional.
  llvm::StringLiteral Operands = "";
  Flag Flags = Flag::None;
};

bool matchesName(llvm::StringRef Pattern, llvm::StringRef Name);

/// The first row that matches \p Name.
const Primitive *findRow(llvm::ArrayRef<Primitive> Table, llvm::StringRef Name);

/// The operand that has the letter \p Role, or null if the row has no such
/// letter or the call is too short. A row matches every overload of its name,
/// so this is the only way from a row to an operand.
template <class T>
const T *findOperand(const Primitive &Row, char Role,
                     llvm::ArrayRef<T> Operands) {
  const bool OmitsCount = Operands.size() < Row.Operands.size();
  for (const char Letter : Row.Operands) {
    if (Operands.empty())
      break;
    if (Letter == 'c' && OmitsCount)
      continue;
    if (Letter == Role)
      return &Operands.front();
    Operands = Operands.drop_front();
  }
  return nullptr;
}

/// Whether the name of an instruction or a builtin that has no row suggests
/// that it stores.
bool namesStore(llvm::StringRef Name);

/// Whether such a name suggests that it waits for other threads, or runs code
/// that may.
bool namesSync(llvm::StringRef Name);

} // namespace synclint

#endif
