//===- RoomyTables.cpp - Shortens the chains in Clang's tables of types ---===//
//
// A FoldingSet keeps no hashes, so each node in a chain and each node that a
// growth moves is profiled anew. It fills up to two nodes for each bucket and
// then doubles. The linker sends insertions here, where large sets grow sooner
// and further.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/FoldingSet.h"

namespace synclint {

struct RoomySet : llvm::FoldingSetBase {
  void insert(Node *New, void *Position,
              const FoldingSetInfo &Info) asm("__wrap_" SYNCLINT_INSERT_NODE);
  void
  insertAsUsual(Node *New, void *Position,
                const FoldingSetInfo &Info) asm("__real_" SYNCLINT_INSERT_NODE);
};

void RoomySet::insert(Node *New, void *Position, const FoldingSetInfo &Info) {
  constexpr unsigned Large = 128, Growth = 8;
  insertAsUsual(New, Position, Info);
  if (NumNodes > Large && NumNodes > NumBuckets / 2)
    reserve(NumBuckets * Growth, Info);
}

} // namespace synclint
