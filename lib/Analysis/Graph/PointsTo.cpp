//===- PointsTo.cpp - Where each pointer may point ------------------------===//
//
// One sweep in reverse post-order settles all but what flows backwards through
// memory. After it an instruction is visited again only if an operand has
// changed, or an object that it has read.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Graph/PointsTo.h"
#include <numeric>

namespace synclint {

/// Objects this many loads away from an argument are not told apart.
static constexpr unsigned MaxDepth = 3;
/// The regions of a list are searched up to here, and looked up from here on.
static constexpr size_t SearchedRegions = 8;
static constexpr int64_t MaxScalarSize = PointerType.Size;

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
      Targets(G.Code.instructionCount()), Positions(Targets.size()),
      FirstUse(Targets.size()), IsScheduled(Targets.size(), true) {
  for (const Block *B : G.Code.Blocks)
    for (const Instruction *I : B->Instructions) {
      Positions[I->Id] = Order.size();
      Order.push_back(I);
    }
}

bool PointsTo::solve(uint64_t Limit) {
  for (; Now.second < Order.size() && Steps <= Limit; ++Now.second) {
    addUses(*Order[Now.second]);
    update(*Order[Now.second]);
  }
  while (!Worklist.empty() && Steps <= Limit) {
    Now = Worklist.top();
    Worklist.pop();
    update(*Order[Now.second]);
  }
  return Steps <= Limit;
}

/// The load whose bytes \p I stores, if they may be those of several pointers.
static const Instruction *copiedLoad(const Instruction &I) {
  if (I.Op != Opcode::Store || I.Ty.Size <= MaxScalarSize)
    return nullptr;
  const Instruction *Value = I.operand(1)->strip();
  return Value->Op == Opcode::Load && Value->Ty == I.Ty ? Value : nullptr;
}

void PointsTo::addUses(const Instruction &I) {
  const auto Add = [&](const Instruction *Operand) {
    Uses.push_back({&I, std::exchange(FirstUse[Operand->Id], Uses.size())});
  };
  llvm::for_each(I.Operands, Add);
  if (const Instruction *Load = copiedLoad(I))
    Add(Load->operand(0));
}

void PointsTo::update(const Instruction &I) {
  IsScheduled[I.Id] = false;
  visit(I);
  if (std::exchange(ResultChanged, false))
    for (unsigned Link = FirstUse[I.Id]; Link != 0; Link = Uses[Link].Next)
      schedule(*Uses[Link].By);
}

void PointsTo::schedule(const Instruction &I) {
  if (IsScheduled[I.Id])
    return;
  IsScheduled[I.Id] = true;
  const unsigned Position = Positions[I.Id];
  Worklist.emplace(Now.first + (Position <= Now.second), Position);
}

/// Returns whether that is a change. \p Into must never move.
bool PointsTo::merge(Regions &Into, const Region &New) {
  ++Steps;
  size_t Index = 0;
  while (Index < std::min(Into.size(), SearchedRegions) &&
         Into[Index].Memory != New.Memory)
    ++Index;
  if (Index == SearchedRegions)
    Index = Indices.try_emplace({&Into, New.Memory}, Into.size()).first->second;
  if (Index == Into.size()) {
    Into.push_back(New);
    return true;
  }
  Region *Old = &Into[Index];
  if (*Old == New)
    return false;
  Region Both = *Old;
  Both.Stride =
      std::gcd(std::gcd(Old->Stride, New.Stride), New.Offset - Old->Offset);
  Both.Begin = std::min(Old->Begin, New.Begin);
  Both.End = std::max(Old->End, New.End);
  Both.Blurred |= New.Blurred;
  Both.Guessed |= New.Guessed;
  return std::exchange(*Old, Both) != Both;
}

void PointsTo::hold(const Slot &New) {
  Contents &Inside = Objects[New.Place.Memory];
  const bool IsScalar =
      New.Place.Stride == 0 && New.Place.Size <= MaxScalarSize;
  llvm::SmallVectorImpl<Slot *> *List = &Inside.Ranges;
  Slot **Same = List->begin();
  if (IsScalar) {
    List = &Inside.Scalars;
    Same = llvm::partition_point(*List, [&](const Slot *S) {
      return S->Place.Offset < New.Place.Offset;
    });
  }
  const auto IsSame = [&](const Slot *S) {
    return S->Place == New.Place && S->Origin == New.Origin &&
           S->Shift == New.Shift;
  };
  for (; Same != List->end() && !IsSame(*Same) &&
         (!IsScalar || (*Same)->Place.Offset == New.Place.Offset);
       ++Same)
    ++Steps;

  bool Changed = Same == List->end() || !IsSame(*Same);
  if (Changed)
    Same = List->insert(Same, new (Slots.Allocate())
                                  Slot{New.Place, {}, New.Origin, New.Shift});
  for (const Region &Pointer : New.Held)
    Changed |= merge((*Same)->Held, Pointer);
  if (Changed)
    for (const Instruction *Reader : std::exchange(Inside.Readers, {}))
      schedule(*Reader);
}

/// The slots that overlap \p Place. A change to them visits \p By again.
llvm::SmallVector<const PointsTo::Slot *>
PointsTo::read(const Region &Place, const Instruction &By) {
  Contents &Inside = Objects[Place.Memory];
  Inside.Readers.push_back(&By);
  const int64_t From = Place.Stride ? Place.Begin : Place.Offset;
  const int64_t To = Place.Stride ? Place.End : Place.Offset + Place.Size;
  const auto Near = llvm::ArrayRef(
      llvm::partition_point(Inside.Scalars,
                            [&](const Slot *S) {
                              return S->Place.Offset + MaxScalarSize <= From;
                            }),
      llvm::partition_point(Inside.Scalars, [&](const Slot *S) {
        return S->Place.Offset < std::max(From, To);
      }));
  Steps += 1 + Near.size() + Inside.Ranges.size();
  llvm::SmallVector<const Slot *> Found;
  for (const Slot *S : llvm::concat<Slot *const>(Near, Inside.Ranges))
    if (S->Place.overlaps(Place))
      Found.push_back(S);
  return Found;
}

const Object *PointsTo::objectBehind(const Object *Holder, int64_t Offset) {
  const unsigned Depth = Depths.lookup(Holder);
  if (Depth == MaxDepth || Holder == Anywhere)
    return Holder;
  const Object *&Pointee = Behind[{Holder, Offset}];
  if (!Pointee) {
    Pointee = G.createObject({Object::Global});
    Depths[Pointee] = Depth + 1;
    Contents &Inside = Objects[Holder];
    Inside.Behind.push_back(Pointee);
    // A call can now reach the new object.
    for (const Instruction *Reader : std::exchange(Inside.Readers, {}))
      schedule(*Reader);
  }
  return Pointee;
}

/// Stands for the bytes of an argument whose type is not known.
const Object *PointsTo::originOf(const Instruction &Argument) {
  const Object *Origin = objectBehind(nullptr, Argument.parameterIndex());
  Depths.erase(Origin);
  return Origin;
}

void PointsTo::visit(const Instruction &I) {
  const auto Inherit = [&](bool Exactly) {
    for (const Instruction *Operand : I.Operands)
      if (Operand != &I && !Operand->is(Flag::Recursive))
        for (Region R : Targets[Operand->Id]) {
          R.Stride = Exactly ? R.Stride : 1;
          // One object stands for the locals of every depth of a recursion.
          R.Blurred |=
              I.Op == Opcode::Merge && R.Memory->Space == Object::Local;
          pointAt(I, R);
        }
  };
  switch (I.Op) {
  case Opcode::Address:
    return pointAt(I, startOf(*I.Memory));
  case Opcode::Argument:
    if (I.Ty.Class == Type::Pointer)
      pointAt(I, startOf(*objectBehind(nullptr, I.parameterIndex())));
    else if (I.Ty.Size > MaxScalarSize)
      pointAt(I, startOf(*objectBehind(originOf(I), 0)));
    return;
  case Opcode::Unknown:
    if (I.Ty.Class == Type::Pointer)
      pointAt(I, wholeOf(*Anywhere));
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
    return visitStore(I);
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
    pointAt(I, R);
  }
}

static bool isFromOutside(const Object &Memory) {
  return Memory.Space != Object::Local || Memory.Argument;
}

void PointsTo::visitLoad(const Instruction &I) {
  if (Targets[I.operand(0)->Id].empty() || I.Ty.Size < 4)
    return;
  // In a template's pattern, any member of an unknown type may be a pointer.
  const bool MayBePointer = I.Ty.Class == Type::Pointer || I.Ty.Size > 16 ||
                            (G.Entry.IsDependent && !I.Ty.isInteger() &&
                             I.Ty.Size == PointerType.Size);
  for (const Region &Place : accessed(I)) {
    const auto PointBehind = [&](const Object *Holder, int64_t Offset) {
      Region Pointee = startOf(*objectBehind(
          Holder, Place.Stride ? llvm::mod(Offset, Place.Stride) : Offset));
      Pointee.Guessed = Place.Guessed;
      pointAt(I, Pointee);
    };
    for (const Slot *S : read(Place, I)) {
      for (const Region &Held : S->Held)
        pointAt(I, Held);
      if (S->Origin && MayBePointer)
        PointBehind(S->Origin, Place.Offset + S->Shift);
    }
    if (isFromOutside(*Place.Memory) && MayBePointer)
      PointBehind(Place.Memory, Place.Offset);
  }
}

void PointsTo::visitStore(const Instruction &I) {
  if (Targets[I.operand(0)->Id].empty())
    return;
  if (const Instruction *Load = copiedLoad(I); Load && copySlots(I, *Load))
    return;
  const Regions &Stored = Targets[I.operand(1)->Id];
  if (Stored.empty())
    return;
  const Instruction &Value = *I.operand(1)->strip();
  for (const Region &Place : accessed(I))
    if (Value.Op == Opcode::Argument && Value.Ty.Size > MaxScalarSize &&
        Place.isExact())
      hold({Place, {}, originOf(Value), -Place.Offset});
    else
      hold({Place, Stored});
}

/// Keeps apart the pointers of an object that is copied in one piece. Returns
/// false if it is not known which go where.
bool PointsTo::copySlots(const Instruction &Store, const Instruction &Load) {
  const Regions Sources = accessed(Load), Destinations = accessed(Store);
  const Region &From = Sources.front(), &To = Destinations.front();
  if (Sources.size() > 1 || Destinations.size() > 1 || !From.isExact() ||
      !To.isExact() || From.Guessed || From.Memory == To.Memory)
    return false;
  const int64_t Shift = From.Offset - To.Offset;
  for (const Slot *S : read(From, Store)) {
    Slot Moved = {To, S->Held, S->Origin, S->Origin ? S->Shift + Shift : 0};
    if (const Region &Old = S->Place;
        Old.Stride == 0 && Old.Offset >= From.Offset &&
        Old.Offset + Old.Size <= From.Offset + From.Size) {
      Moved.Place.Offset = Old.Offset - Shift;
      Moved.Place.Size = Old.Size;
    }
    hold(Moved);
  }
  if (isFromOutside(*From.Memory))
    hold({To, {}, From.Memory, Shift});
  return true;
}

void PointsTo::visitCall(const Instruction &I) {
  const bool MovesPointers = Summaries && G.Deferred.contains(&I) &&
                             Summaries->of(*I.Callee).WritesPointers;
  if (I.is(Flag::Recursive) || (!MovesPointers && I.Ty.Class != Type::Pointer))
    return;
  const Reach Reached = reachOf(I);
  Steps += Reached.Readable.size();
  Regions Guess;
  for (const Object *Memory : Reached.Readable) {
    Objects[Memory].Readers.push_back(&I);
    Guess.push_back(wholeOf(*Memory));
    Guess.back().Guessed = G.Deferred.contains(&I);
  }
  if (I.Ty.Class == Type::Pointer) {
    pointAt(I, wholeOf(*Anywhere));
    for (const Region &R : Guess)
      pointAt(I, R);
  }
  if (MovesPointers)
    for (const Object *Memory : Reached.Writable)
      if (Memory->Size >= PointerType.Size)
        hold({wholeOf(*Memory), Guess});
  if (G.Deferred.contains(&I) && Movers.insert(&I).second)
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
    const auto Found = Objects.find(Reached.Readable[I]);
    if (Found == Objects.end())
      continue;
    const Contents &Inside = Found->second;
    for (const Slot *S :
         llvm::concat<Slot *const>(Inside.Scalars, Inside.Ranges)) {
      for (const Region &Held : S->Held)
        Add(Held.Memory, true);
      if (const auto Origin = Objects.find(S->Origin);
          S->Origin && Origin != Objects.end())
        for (const Object *Pointee : Origin->second.Behind)
          Add(Pointee, true);
    }
    for (const Object *Pointee : Inside.Behind)
      Add(Pointee, true);
  }
  return Reached;
}

} // namespace synclint
