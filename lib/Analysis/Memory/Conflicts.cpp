//===- Conflicts.cpp - Writes that no barrier parts from a load -----------===//

#include "Analysis/Memory/Conflicts.h"
#include "Analysis/Graph/SyncPoint.h"

namespace synclint {

/// Folding may have found the address since the regions were computed.
static Region narrow(Region R, const Instruction &Access) {
  if (Access.Op != Opcode::Call && Access.operand(0)->Constant &&
      (Access.Op != Opcode::AsyncCopy ||
       Access.operand(CopyBytes)->Constant == R.Size)) {
    R.Offset = *Access.operand(0)->Constant - R.Memory->Base;
    R.Stride = 0;
  }
  return R;
}

static bool isElsewhere(const Region &R) {
  const int64_t Spacing = R.Memory->Space == Object::Shared
                              ? Object::SharedSpacing
                              : Object::Spacing;
  return R.Stride == 0 && std::abs(R.Offset) >= Spacing / 2;
}

/// Whether \p Condition is worked out from \p Test in a few steps.
static bool followsFrom(const Instruction &Condition, const Instruction &Test,
                        unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  const Instruction &I = *Condition.strip();
  return &I == &Test ||
         (Depth < MaxDepth && (I.isArithmetic() || I.Op == Opcode::Select) &&
          llvm::any_of(
              I.Operands,
              [&](const Instruction *Operand) {
                return followsFrom(*Operand, Test, Depth + 1);
              }));
}

/// Whether \p Test blocks, or decides when the loop around it ends.
static bool waits(const Graph &G, const Instruction &Test) {
  const Loop *L = G.Flow.loopOf(*Test.Parent);
  return Test.is(Flag::Blocks) ||
         (L &&
          llvm::any_of(G.Flow.controllingBranches(*L), [&](const Block *B) {
            return followsFrom(conditionOf(*B), Test);
          }));
}

/// Whether a bulk copy is waited for is a question for the memory checks.
static bool isBulkCopy(const Instruction &Write) {
  return Write.Op == Opcode::AsyncCopy &&
         (Write.completion() == Completion::BulkGroup ||
          Write.completion() == Completion::BarrierBytes);
}

ConflictAnalysis::ConflictAnalysis(const Graph &G)
    : G(G), Barriers(G.Code.Blocks.size()) {
  for (const SyncPoint &Point : syncPointsOf(G))
    if (!Point.At->is(Flag::ArrivesOnly))
      Barriers[Point.block().Id].emplace_back(
          G.position(*Point.At), Point.IsCounted ? Scope::Block : Point.Group);
  for (const Instruction *Test : G.all(Opcode::BarrierTest))
    if (!Test->is(Flag::Relaxed) && waits(G, *Test)) {
      auto &Own = Barriers[Test->Parent->Id];
      const std::pair Wait(G.position(*Test), Scope::Block);
      Own.insert(llvm::upper_bound(Own, Wait), Wait);
    }
  for (const auto &[Write, Places] : G.Writes)
    for (const Region &Place : Places)
      if (const Region R = narrow(Place, *Write);
          !isElsewhere(R) && !isBulkCopy(*Write))
        WritesTo[R.Memory].emplace_back(Write, R);
}

bool ConflictAnalysis::hasBarrier(const Block &B, unsigned After,
                                  unsigned Before, Scope Order) const {
  const auto &Own = Barriers[B.Id];
  for (const auto *Next = llvm::upper_bound(Own, std::pair(After, Scope::Grid));
       Next != Own.end() && Next->first < Before; ++Next)
    if (Next->second >= Order)
      return true;
  return false;
}

const ConflictAnalysis::Walk &ConflictAnalysis::walk(const Instruction &From,
                                                     bool Forward, Scope Order,
                                                     const Loop *Common) {
  const Block &Start = *From.Parent;
  const unsigned At = G.position(From);
  const bool Leaves =
      !hasBarrier(Start, Forward ? At : 0, Forward ? UINT_MAX : At, Order);
  const auto [Entry, IsNew] = Walks.try_emplace(
      {&Start, Leaves, Forward, Order, Common}, Walk{Reached(), Leaves});
  if (!IsNew || !Leaves)
    return Entry->second;

  Reached &Blocks = Entry->second.Blocks;
  llvm::SmallVector<std::pair<const Block *, uint8_t>> Pending = {
      {&Start, Conflict::SameIteration}};
  while (!Pending.empty()) {
    const auto [B, Timing] = Pending.pop_back_val();
    for (const Block *Next : Forward ? B->Successors : B->Predecessors) {
      const Block &Source = Forward ? *B : *Next,
                  &Target = Forward ? *Next : *B;
      // The exit that is never taken.
      if (Source.Successors.size() == 2 && conditionOf(Source).Constant &&
          &Target == Source.Successors[1])
        continue;
      uint8_t NextTiming = Timing;
      if (const Loop *L = G.Flow.loopOf(Target);
          Common && ControlFlow::isBackEdge(Source, Target) &&
          L->contains(Common))
        NextTiming = L != Common || Timing != Conflict::SameIteration
                         ? Conflict::AnyIteration
                     : Forward ? Conflict::NextIteration
                               : Conflict::PreviousIteration;
      uint8_t &Timings = Blocks[Next];
      if ((Timings & NextTiming) == 0 && !hasBarrier(*Next, 0, UINT_MAX, Order))
        Pending.emplace_back(Next, NextTiming);
      Timings |= NextTiming;
    }
  }
  return Entry->second;
}

Conflict ConflictAnalysis::relate(const Instruction &Load,
                                  const Instruction &Write, Scope Order) {
  const Block &LoadBlock = *Load.Parent, &WriteBlock = *Write.Parent;
  const unsigned LoadAt = G.position(Load), WriteAt = G.position(Write);
  const Loop *Common = G.Flow.commonLoop(LoadBlock, WriteBlock);
  Conflict Found{&Write};
  if (&LoadBlock == &WriteBlock &&
      !hasBarrier(LoadBlock, std::min(LoadAt, WriteAt),
                  std::max(LoadAt, WriteAt), Order))
    Found.Timings = Conflict::SameIteration;
  const bool OpenBefore = !hasBarrier(WriteBlock, 0, WriteAt, Order);
  if (OpenBefore)
    Found.Timings |= walk(Load, true, Order, Common).Blocks.lookup(&WriteBlock);
  const Walk &ToLoad = walk(Load, false, Order, Common);
  if (!hasBarrier(WriteBlock, WriteAt, UINT_MAX, Order))
    Found.Timings |= ToLoad.Blocks.lookup(&WriteBlock);
  if (Found.Timings != 0 || !OpenBefore || !ToLoad.LeavesBlock)
    return Found;

  const Walk &ToWrite = walk(Write, false, Order, Common);
  const auto Leads = [&](const Block *B, const Walk &To, const Block &End) {
    return B == &End ||
           (To.Blocks.contains(B) && !hasBarrier(*B, 0, UINT_MAX, Order));
  };
  for (const auto &[B, Timings] : ToLoad.Blocks) {
    if (B->Successors.size() != 2 || !ToWrite.Blocks.contains(B))
      continue;
    // If both arms lead to both, the threads part later.
    if (!llvm::all_of(B->Successors,
                      [&](const Block *Arm) {
                        return Leads(Arm, ToLoad, LoadBlock) &&
                               Leads(Arm, ToWrite, WriteBlock);
                      }) &&
        llvm::all_of(B->Successors, [&](const Block *Arm) {
          return Leads(Arm, ToLoad, LoadBlock) ||
                 Leads(Arm, ToWrite, WriteBlock);
        })) {
      Found.Forks.push_back(B);
      Found.Timings |=
          (Timings | ToWrite.Blocks.lookup(B)) == Conflict::SameIteration
              ? Conflict::SameIteration
              : Conflict::AnyIteration;
    }
  }
  llvm::sort(Found.Forks,
             [](const Block *A, const Block *B) { return A->Id < B->Id; });
  return Found;
}

llvm::ArrayRef<Conflict> ConflictAnalysis::of(const Instruction &Load) {
  const auto [Entry, IsNew] = Known.try_emplace(&Load);
  const auto Places = G.Reads.find(&Load);
  if (!IsNew || Places == G.Reads.end())
    return Entry->second;

  llvm::SmallSetVector<const Instruction *, 8> Overlapping;
  for (const Region &Place : Places->second)
    if (const auto Writes = WritesTo.find(Place.Memory);
        Writes != WritesTo.end())
      for (const auto &[Write, Written] : Writes->second)
        if (Written.overlaps(narrow(Place, Load)))
          Overlapping.insert(Write);
  for (const Instruction *Write : Overlapping)
    if (Conflict Found = relate(Load, *Write, Scope::Block);
        Found.Timings != 0) {
      Found.OrderedInWarp =
          relate(Load, *Write, scopeOfLanes(G.WarpSize)).Timings == 0;
      Entry->second.push_back(std::move(Found));
    }
  return Entry->second;
}

} // namespace synclint
