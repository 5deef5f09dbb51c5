//===- SyncPoint.cpp - A sync instruction, resolved -----------------------===//

#include "Analysis/Graph/SyncPoint.h"

namespace synclint {

SyncPoint resolveSync(const Instruction &Sync, unsigned WarpSize) {
  const Scope Warp = scopeOfLanes(WarpSize);
  const Instruction *Group = Sync.operand(SyncGroup)->strip();
  SyncPoint Point{&Sync};
  if (Sync.operand(SyncCount)->Constant != 0) {
    Point.IsCounted = true;
    Point.Group = Warp;
  } else if (Group->Constant) {
    Point.Group = scopeOfGroup(*Group->Constant);
  } else if (Group->Op == Opcode::Merge &&
             llvm::all_of(Group->Operands, [](const Instruction *I) {
               return I->Constant.has_value();
             })) {
    Point.Group = Scope::Thread;
    for (const Instruction *Inner : Group->Operands)
      Point.Group = std::max(Point.Group, scopeOfGroup(*Inner->Constant));
  } else if (Group->Op == Opcode::ActiveMask || Group->Op == Opcode::MatchAny) {
    Point.Group = Warp;
    Point.Mask = Group;
  } else {
    // Lowering marks a tile whose size is not a constant with a minimum.
    Point.IsGuessed = true;
    Point.Group = Group->Op == Opcode::Min ? Scope::Lanes2 : Scope::Block;
  }

  const Instruction *Mask = Sync.operand(SyncMask);
  const auto AllLanes = llvm::maskTrailingOnes<uint64_t>(WarpSize);
  if (Sync.is(Flag::ExactMask) || !Mask->Constant ||
      (*Mask->Constant & AllLanes) != AllLanes)
    Point.Mask = Mask;
  return Point;
}

std::vector<SyncPoint> syncPointsOf(const Graph &G) {
  std::vector<SyncPoint> Points;
  for (const Instruction *Sync : G.all(Opcode::Sync))
    if (const SyncPoint Point = resolveSync(*Sync, G.WarpSize);
        Point.Group != Scope::Thread)
      Points.push_back(Point);
  return Points;
}

} // namespace synclint
