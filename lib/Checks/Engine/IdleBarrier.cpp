//===- IdleBarrier.cpp - Barriers that order nothing ----------------------===//

#include "Checks/Engine/IdleBarrier.h"

namespace synclint {

namespace {

/// What can run on one side of a barrier.
struct Side {
  llvm::SmallPtrSet<const Object *, 8> Read, Written;
  bool WritesGlobal = false;
  /// It may talk to other threads in a way that the sets do not show.
  bool IsOpaque = false;

  void add(const Graph &G, const Instruction &I);
  bool writesWhatIsUsedBy(const Side &Other) const {
    return llvm::any_of(Written, [&](const Object *Memory) {
      return Other.Read.contains(Memory) || Other.Written.contains(Memory);
    });
  }
};

} // namespace

void Side::add(const Graph &G, const Instruction &I) {
  IsOpaque |= I.Op == Opcode::Call || I.isAsync() || I.is(Flag::Volatile) ||
              I.is(Flag::Atomic) || I.is(Flag::NoModel) || I.is(Flag::Hidden) ||
              I.is(Flag::Library) ||
              (I.Op == Opcode::Opaque && I.Name.starts_with("surf"));
  for (const Region &R : G.Reads.lookup(&I))
    Read.insert(R.Memory);
  for (const Region &R : G.Writes.lookup(&I)) {
    Written.insert(R.Memory);
    WritesGlobal |= R.Memory->Space == Object::Global;
  }
}

static Side sideOf(const Graph &G, const Instruction &Barrier, bool After) {
  Side Found;
  for (const Instruction *I : Barrier.Parent->Instructions)
    if ((G.position(*I) > G.position(Barrier)) == After)
      Found.add(G, *I);
  const auto Neighbours = After ? &Block::Successors : &Block::Predecessors;
  llvm::SmallSetVector<const Block *, 16> Blocks;
  Blocks.insert_range(Barrier.Parent->*Neighbours);
  for (size_t Next = 0; Next < Blocks.size(); ++Next) {
    for (const Instruction *I : Blocks[Next]->Instructions)
      Found.add(G, *I);
    Blocks.insert_range(Blocks[Next]->*Neighbours);
  }
  return Found;
}

bool ordersNothing(const Graph &G, const SyncPoint &Point) {
  // What a template leaves open may be an access, and a vote has a result.
  const Instruction &Barrier = *Point.At;
  const auto &Around = Barrier.Parent->Instructions;
  if (!G.Entry.IsKernel || G.Entry.IsDependent || Point.Group != Scope::Block ||
      llvm::any_of(Around, [&](const Instruction *I) {
        return I->Op == Opcode::Reduce && I->Span.Index == Barrier.Span.Index;
      }))
    return false;
  const Side Before = sideOf(G, Barrier, false),
             After = sideOf(G, Barrier, true);
  // A write after it may tell other blocks that those before it are done.
  return !Before.IsOpaque && !After.IsOpaque &&
         !(Before.WritesGlobal && After.WritesGlobal) &&
         !Before.writesWhatIsUsedBy(After) && !After.writesWhatIsUsedBy(Before);
}

} // namespace synclint
