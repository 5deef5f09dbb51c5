//===- PointsTo.h - Where each pointer may point ----------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_POINTSTO_H
#define SYNCLINT_ANALYSIS_GRAPH_POINTSTO_H

#include "Analysis/Graph/Graph.h"
#include <queue>

namespace synclint {

/// Insensitive to flow, but not to fields and, as calls are inlined, not to
/// context. Runs before promotion.
class PointsTo {
public:
  /// What a call that is not inlined can get at.
  struct Reach {
    llvm::SmallSetVector<const Object *, 8> Readable, Writable;
  };

  PointsTo(Graph &G, SummaryCache *Summaries);

  /// Returns false, and has no valid answers, if it takes more than \p Limit
  /// steps. A step handles one region.
  bool solve(uint64_t Limit);

  /// What a load or store may touch. Never empty.
  Regions accessed(const Instruction &Access) const;
  Reach reachOf(const Instruction &Call) const;
  const Regions &targetsOf(const Instruction &Pointer) const {
    return Targets[Pointer.Id];
  }

private:
  /// The pointers that are stored at some place.
  struct Slot {
    Region Place;
    Regions Held;
    /// The place is a copy of bytes from outside the graph. They lie Shift
    /// bytes further on in this object.
    const Object *Origin = nullptr;
    int64_t Shift = 0;
  };
  struct Contents {
    /// Those of one scalar at one offset, in order, and all others.
    llvm::SmallVector<Slot *, 1> Scalars;
    llvm::SmallVector<Slot *, 0> Ranges;
    /// What has read the slots since they last changed.
    llvm::SmallVector<const Instruction *, 1> Readers;
    llvm::SmallVector<const Object *, 0> Behind;
  };
  /// A link in the list of a value's users.
  struct Use {
    const Instruction *By;
    unsigned Next;
  };

  void addUses(const Instruction &I);
  void update(const Instruction &I);
  void schedule(const Instruction &I);
  void visit(const Instruction &I);
  void visitOffset(const Instruction &I);
  void visitLoad(const Instruction &I);
  void visitStore(const Instruction &I);
  bool copySlots(const Instruction &Store, const Instruction &Load);
  void visitCall(const Instruction &I);
  bool merge(Regions &Into, const Region &New);
  void pointAt(const Instruction &I, const Region &New) {
    ResultChanged |= merge(Targets[I.Id], New);
  }
  void hold(const Slot &New);
  llvm::SmallVector<const Slot *> read(const Region &Place,
                                       const Instruction &By);
  const Object *objectBehind(const Object *Holder, int64_t Offset);
  const Object *originOf(const Instruction &Argument);

  Graph &G;
  SummaryCache *Summaries;
  /// What a pointer from nowhere that we can see points to.
  const Object *Anywhere;
  std::vector<Regions> Targets;
  llvm::DenseMap<const Object *, Contents> Objects;
  llvm::SpecificBumpPtrAllocator<Slot> Slots;
  /// Where each object stands in a long list of regions.
  llvm::DenseMap<std::pair<const Regions *, const Object *>, unsigned> Indices;
  llvm::DenseMap<std::pair<const Object *, int64_t>, const Object *> Behind;
  llvm::DenseMap<const Object *, unsigned> Depths;
  llvm::DenseSet<const Instruction *> Movers;

  /// The instructions in reverse post-order.
  std::vector<const Instruction *> Order;
  /// By instruction.
  std::vector<unsigned> Positions, FirstUse;
  std::vector<bool> IsScheduled;
  /// The first entry ends every list.
  std::vector<Use> Uses = {{}};
  /// A sweep over the instructions, and a position in it.
  using Turn = std::pair<unsigned, unsigned>;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> Worklist;
  Turn Now;
  uint64_t Steps = 0;
  bool ResultChanged = false;
};

/// Any bytes of an object.
Region wholeOf(const Object &Memory);

} // namespace synclint

#endif
