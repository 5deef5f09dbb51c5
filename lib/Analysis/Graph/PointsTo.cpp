//===- PointsTo.cpp - Where each pointer may point ------------------------===//

#include "Analysis/Graph/PointsTo.h"
#include <numeric>

namespace synclint {

/// Objects this many loads away from an argument are not told apart.
static constexpr unsigned MaxDepth = 3;

static Region startOf(const Object &Memory) {
  // A pointer from outside may point into the middle of its object.
  return {&Memory, 0, 0, Memory.Space == Object::Local ? 0 : -Memory.Size,
          Memory.Size};
}

Region wholeOf(const Object &Memory) {
  Region All = startOf(Memory);
  All.Stride = All.Size = 1;
  return All;
}

PointsTo::PointsTo(Graph &G, SummaryCache *Summaries)
    : G(G), Summaries(Summaries), Anywhere(G.createObject({Object::Global})),
      Targets(G.Code.instructionCount()) {
  do {
    Changed = false;
    for (const Block *B : G.Code.Blocks)
      for (const Instruction *I : B->Instructions)
        visit(*I);
  } while (Changed);
}

void PointsTo::merge(Regions &Into, const Region &New) {
  auto *Old = llvm::find_if(
      Into, [&](const Region &R) { return R.Memory == New.Memory; });
  if (Old == Into.end()) {
    Into.push_back(New);
    Changed = true;
    return;
  }
  if (*Old == New)
    return;
  Region Both = *Old;
  Both.Stride =
      std::gcd(std::gcd(Old->Stride, New.Stride), New.Offset - Old->Offset);
  Both.Begin = std::min(Old->Begin, New.Begin);
  Both.End = std::max(Old->End, New.End);
  Both.Blurred |= New.Blurred;
  Both.Guessed |= New.Guessed;
  Changed |= Both != *Old;
  *Old = Both;
}

void PointsTo::hold(const Region &Place, const Regions &Pointers) {
  auto &Slots = Contents[Place.Memory];
  auto *Same =
      llvm::find_if(Slots, [&](const Slot &S) { return S.Place == Place; });
  if (Same == Slots.end())
    Same = &Slots.emplace_back(Slot{Place, {}});
  for (const Region &Pointer : Pointers)
    merge(Same->Held, Pointer);
}

const Object *PointsTo::objectBehind(const Object *Holder, int64_t Offset) {
  const unsigned Depth = Depths.lookup(Holder);
  if (Depth == MaxDepth || Holder == Anywhere)
    return Holder;
  const Object *&Pointee = Behind[{Holder, Offset}];
  if (!Pointee) {
    Pointee = G.createObject({Object::Global});
    Depths[Pointee] = Depth + 1;
    AllBehind[Holder].push_back(Pointee);
  }
  return Pointee;
}

void PointsTo::visit(const Instruction &I) {
  Regions &Result = Targets[I.Id];
  const auto Inherit = [&](bool Exactly) {
    for (const Instruction *Operand : I.Operands)
      if (Operand != &I && !Operand->is(Flag::Recursive))
        for (Region R : Targets[Operand->Id]) {
          R.Stride = Exactly ? R.Stride : 1;
          // One object stands for the locals of every depth of a recursion.
          R.Blurred |=
              I.Op == Opcode::Merge && R.Memory->Space == Object::Local;
          merge(Result, R);
        }
  };
  switch (I.Op) {
  case Opcode::Address:
    return merge(Result, startOf(*I.Memory));
  case Opcode::Argument:
    if (I.Ty.Class == Type::Pointer || I.Ty.Size > 8)
      merge(Result, startOf(*objectBehind(nullptr, I.parameterIndex())));
    return;
  case Opcode::Unknown:
    if (I.Ty.Class == Type::Pointer)
      merge(Result, wholeOf(*Anywhere));
    return;
  case Opcode::Offset:
    return visitOffset(I);
  case Opcode::Copy:
  case Opcode::Cast:
  case Opcode::Select:
  case Opcode::Merge:
  case Opcode::Assumed:
  case Opcode::MapRank:
    if (I.Ty.Class != Type::Bool)
      Inherit(true);
    return;
  case Opcode::Add:
  case Opcode::Sub:
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor:
  case Opcode::Min:
  case Opcode::Max:
    return Inherit(false);
  case Opcode::Opaque:
  case Opcode::Shuffle:
    // A pointer's way through a dependent type does not move it.
    if (I.Ty.Size >= PointerType.Size)
      Inherit(I.Operands.size() == 1 && I.Name == "convert");
    return;
  case Opcode::Load:
    return visitLoad(I);
  case Opcode::Store:
    if (!Targets[I.operand(1)->Id].empty() &&
        !Targets[I.operand(0)->Id].empty())
      for (const Region &Place : accessed(I))
        hold(Place, Targets[I.operand(1)->Id]);
    return;
  case Opcode::Call:
    return visitCall(I);
  default:
    return;
  }
}

void PointsTo::visitOffset(const Instruction &I) {
  const Instruction &Index = *I.operand(1);
  for (Region R : Targets[I.operand(0)->Id]) {
    if (Index.Constant && std::abs(*Index.Constant) < Object::Spacing)
      R.Offset += *Index.Constant * I.stride();
    else
      R.Stride = std::gcd(R.Stride, I.stride());
    R.Blurred |= I.stride() == 0;
    if (R.Stride == 0 && I.arraySize() != 0) {
      R.Begin = R.Offset;
      R.End = R.Offset + I.arraySize();
    } else if (R.Stride == 0 && (R.Offset < R.Begin || R.Offset > R.End)) {
      R.Begin = startOf(*R.Memory).Begin;
      R.End = R.Memory->Size;
    }
    merge(Targets[I.Id], R);
  }
}

void PointsTo::visitLoad(const Instruction &I) {
  if (Targets[I.operand(0)->Id].empty() || I.Ty.Size < 4)
    return;
  Regions &Result = Targets[I.Id];
  for (const Region &Place : accessed(I)) {
    if (const auto Slots = Contents.find(Place.Memory); Slots != Contents.end())
      for (const Slot &S : Slots->second)
        if (S.Place.overlaps(Place))
          for (const Region &Held : S.Held)
            merge(Result, Held);
    const bool FromOutside =
        Place.Memory->Space != Object::Local || Place.Memory->Argument;
    if (FromOutside && (I.Ty.Class == Type::Pointer || I.Ty.Size > 16)) {
      const int64_t Key = Place.Stride == 0
                              ? Place.Offset
                              : llvm::mod(Place.Offset, Place.Stride);
      Region Pointee = startOf(*objectBehind(Place.Memory, Key));
      Pointee.Guessed = Place.Guessed;
      merge(Result, Pointee);
    }
  }
}

void PointsTo::visitCall(const Instruction &I) {
  const bool MovesPointers = Summaries && G.Deferred.contains(&I) &&
                             Summaries->of(*I.Callee).WritesPointers;
  if (I.is(Flag::Recursive) || (!MovesPointers && I.Ty.Class != Type::Pointer))
    return;
  const Reach Reached = reachOf(I);
  Regions Guess;
  for (const Object *Memory : Reached.Readable) {
    Guess.push_back(wholeOf(*Memory));
    Guess.back().Guessed = G.Deferred.contains(&I);
  }
  if (I.Ty.Class == Type::Pointer) {
    merge(Targets[I.Id], wholeOf(*Anywhere));
    for (const Region &R : Guess)
      merge(Targets[I.Id], R);
  }
  if (MovesPointers)
    for (const Object *Memory : Reached.Writable)
      if (Memory->Size >= PointerType.Size)
        hold(wholeOf(*Memory), Guess);
  if (G.Deferred.contains(&I) && !llvm::is_contained(G.MovedPointers, &I))
    G.MovedPointers.push_back(&I);
}

Regions PointsTo::accessed(const Instruction &Access) const {
  Regions Places = Targets[Access.operand(0)->Id];
  if (Places.empty())
    Places.push_back(wholeOf(*Anywhere));
  for (Region &Place : Places)
    Place.Size = Access.Ty.Size;
  return Places;
}

PointsTo::Reach PointsTo::reachOf(const Instruction &Call) const {
  const FunctionSummary *Facts = Summaries && Call.Callee->HasBody
                                     ? &Summaries->of(*Call.Callee)
                                     : nullptr;
  Reach Reached;
  const auto Add = [&](const Object *Memory, bool Writable) {
    Reached.Readable.insert(Memory);
    if (Writable && (!Facts || Facts->Writes) &&
        Memory->Space != Object::Constant)
      Reached.Writable.insert(Memory);
  };
  for (const auto &[Index, Argument] : llvm::enumerate(Call.Operands))
    for (const Region &R : Targets[Argument->Id])
      Add(R.Memory, !Call.pointsToConstant(Index));
  if (Facts)
    for (const Object *Memory : Facts->Globals)
      Add(Memory, true);

  for (size_t I = 0; I < Reached.Readable.size(); ++I) {
    const Object *Holder = Reached.Readable[I];
    if (const auto Slots = Contents.find(Holder); Slots != Contents.end())
      for (const Slot &S : Slots->second)
        for (const Region &Held : S.Held)
          Add(Held.Memory, true);
    if (const auto Pointees = AllBehind.find(Holder);
        Pointees != AllBehind.end())
      for (const Object *Pointee : Pointees->second)
        Add(Pointee, true);
  }
  return Reached;
}

} // namespace synclint
