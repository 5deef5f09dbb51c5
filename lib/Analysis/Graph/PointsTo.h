//===- PointsTo.h - Where each pointer may point ----------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_POINTSTO_H
#define SYNCLINT_ANALYSIS_GRAPH_POINTSTO_H

#include "Analysis/Graph/Graph.h"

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

  /// What a load or store may touch. Never empty.
  Regions accessed(const Instruction &Access) const;
  Reach reachOf(const Instruction &Call) const;
  const Regions &targetsOf(const Instruction &Pointer) const {
    return Targets[Pointer.Id];
  }

private:
  struct Slot {
    Region Place;
    Regions Held;
  };

  void visit(const Instruction &I);
  void visitOffset(const Instruction &I);
  void visitLoad(const Instruction &I);
  void visitCall(const Instruction &I);
  void merge(Regions &Into, const Region &New);
  void hold(const Region &Place, const Regions &Pointers);
  const Object *objectBehind(const Object *Holder, int64_t Offset);

  Graph &G;
  SummaryCache *Summaries;
  /// What a pointer from nowhere that we can see points to.
  const Object *Anywhere;
  std::vector<Regions> Targets;
  llvm::DenseMap<const Object *, llvm::SmallVector<Slot, 1>> Contents;
  llvm::DenseMap<std::pair<const Object *, int64_t>, const Object *> Behind;
  llvm::DenseMap<const Object *, llvm::SmallVector<const Object *>> AllBehind;
  llvm::DenseMap<const Object *, unsigned> Depths;
  bool Changed = false;
};

/// Any bytes of an object.
Region wholeOf(const Object &Memory);

} // namespace synclint

#endif
