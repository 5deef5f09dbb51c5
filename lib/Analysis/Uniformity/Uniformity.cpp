//===- Uniformity.cpp - Which values differ between threads ---------------===//

#include "Analysis/Uniformity/Uniformity.h"

namespace synclint {

static constexpr Variation ThreadBits = 0x3ff, BlockBits = 0xc00,
                           AllBits = ThreadBits | BlockBits;

static Variation bitsBeyond(Scope S) { return AllBits & ~bitsWithin(S); }

Uniformity::Uniformity(const Graph &G, ConflictAnalysis &Conflicts,
                       const BlockFacts &Block)
    : G(G), Conflicts(Conflicts), Facts(Block), Possible(AllBits) {
  if (const auto &[X, Y, Z] = Facts.Shape; X && Y && Z)
    Possible = BlockBits |
               ((llvm::PowerOf2Ceil(uint64_t{*X} * *Y * *Z) - 1) & ThreadBits);
  solve();
}

void Uniformity::solve() {
  Values.assign(G.Code.instructionCount(), 0);
  LoopLengths.clear();
  iterateUntilStable(G.Code, [&](const Block &B) {
    bool Changed = false;
    const auto Raise = [&](Variation &Old, Variation New) {
      Changed |= (New & ~Old) != 0;
      Old |= New;
    };
    for (const Instruction *I : B.Instructions)
      if (!I->Constant && Values[I->Id] != Possible)
        Raise(Values[I->Id], compute(*I) & Possible & ~Proved.lookup(I));
    if (!B.Successors.empty() &&
        ControlFlow::isBackEdge(B, *B.Successors.front()))
      for (const Block *Controller :
           G.Flow.controllingBranches(*G.Flow.loopOf(B)))
        Raise(LoopLengths[G.Flow.loopOf(B)], of(*Controller->terminator()));
    return Changed;
  });
}

Variation Uniformity::seenFrom(const Instruction &I, const Block &User) const {
  Variation Result = of(I);
  if (I.Constant || I.Parent == &User)
    return Result;
  // A copy in a loop of a value from before it is the same in any iteration.
  const Block *Origin = nullptr;
  for (const Loop *L = G.Flow.loopOf(*I.Parent); L && !L->contains(&User);
       L = L->getParentLoop()) {
    Origin = Origin ? Origin : I.strip()->Parent;
    if (L->contains(Origin))
      Result |= of(*L);
  }
  return Result;
}

Variation Uniformity::ofOperands(const Instruction &I) const {
  Variation Result = 0;
  for (const Instruction *Operand : I.Operands)
    Result |= seenFrom(*Operand, *I.Parent);
  return Result;
}

Variation Uniformity::compute(const Instruction &I) const {
  switch (I.Op) {
  case Opcode::Register:
    return ofRegister(I.reg());
  case Opcode::Unknown:
    return bitsBeyond(I.scope());
  case Opcode::ClusterRank:
    return bitsBeyond(Scope::Block);
  case Opcode::ActiveMask:
  case Opcode::Elect:
  case Opcode::BarrierArrive:
  case Opcode::BarrierTest:
    return AllBits;
  case Opcode::Call:
    return G.Deferred.contains(&I) ? AllBits : ofOperands(I);
  case Opcode::Load: {
    // Finding the races is the costly part, and often cannot change the answer.
    const Variation Address = ofOperands(I);
    return Address | ofMemory(I, (Address & ThreadBits) != ThreadBits);
  }
  case Opcode::Shuffle:
    return ofShuffle(I);
  case Opcode::Reduce:
  case Opcode::Ballot:
    return ofVote(I);
  case Opcode::MatchAny:
    return ofOperands(I) ? AllBits : 0;
  case Opcode::Butterfly:
    return seenFrom(*I.operand(0), *I.Parent) & ~I.laneBits();
  case Opcode::Assumed:
    return ofOperands(I) & ThreadBits ? bitsBeyond(I.scope())
                                      : ofOperands(I) & bitsBeyond(I.scope());
  case Opcode::Div:
  case Opcode::Rem:
  case Opcode::Shr:
  case Opcode::And:
    return ofLaneArithmetic(I).value_or(ofOperands(I));
  default:
    return ofOperands(I);
  }
}

/// The largest power of two that is known to divide the block's width.
unsigned Uniformity::widthAlignment() const {
  if (const auto Width = Facts.Shape[0])
    return *Width & -*Width;
  return Facts.WholeWarps ? G.WarpSize : 1;
}

Variation Uniformity::ofRegister(Register R) const {
  if (R == Register::LinearId)
    return ThreadBits;
  if (R >= Register::BlockIdx)
    return R < Register::BlockDim ? BlockBits : 0;
  const auto Axis = static_cast<unsigned>(R);
  const auto &[X, Y, Z] = Facts.Shape;
  if (Facts.Shape[Axis] == 1U)
    return 0;
  if (Axis == 0)
    return X && llvm::isPowerOf2_32(*X) ? (*X - 1) & ThreadBits : ThreadBits;
  const unsigned Run = widthAlignment() * (Axis == 2 && Y ? *Y & -*Y : 1);
  return ThreadBits & ~(Run - 1);
}

/// Whether \p I is a multiple of the warp's size that is never negative.
bool Uniformity::isWholeWarps(const Instruction &Value) const {
  const auto IsNatural = [](const Instruction *V) {
    while (V->Op == Opcode::Copy || (V->Op == Opcode::Cast && V->Ty.Size >= 4))
      V = V->operand(0);
    return V->Op == Opcode::Register || V->Constant >= 0;
  };
  const Instruction &I = *Value.strip();
  if (I.Constant)
    return *I.Constant >= 0 && *I.Constant <= 1024 &&
           *I.Constant % G.WarpSize == 0;
  if (I.Op == Opcode::Register)
    return I.reg() == Register::BlockDim && widthAlignment() >= G.WarpSize;
  return I.Op == Opcode::Mul && I.Ty.Class == Type::Unsigned &&
         ((isWholeWarps(*I.operand(0)) && IsNatural(I.operand(1))) ||
          (isWholeWarps(*I.operand(1)) && IsNatural(I.operand(0)))) &&
         isUniform(I, scopeOfLanes(G.WarpSize));
}

bool Uniformity::isLanePlusWholeWarps(const Instruction &Value) const {
  const Instruction &I = *Value.strip();
  switch (I.Op) {
  case Opcode::Register: {
    const auto R = I.reg();
    return R == Register::LinearId ||
           (R == Register::ThreadIdx &&
            (widthAlignment() >= G.WarpSize ||
             (Facts.Shape[1] == 1U && Facts.Shape[2] == 1U)));
  }
  case Opcode::Cast:
    return I.Ty.Size >= 4 && isLanePlusWholeWarps(*I.operand(0));
  case Opcode::Add:
    return (isWholeWarps(*I.operand(0)) &&
            isLanePlusWholeWarps(*I.operand(1))) ||
           (isWholeWarps(*I.operand(1)) && isLanePlusWholeWarps(*I.operand(0)));
  default:
    return false;
  }
}

/// The usual spellings of a lane and of a warp's index. The prover would find
/// the second, but not that the first is the same in every warp.
std::optional<Variation>
Uniformity::ofLaneArithmetic(const Instruction &I) const {
  const auto Right = I.operand(1)->Constant;
  if (!Right || *Right < 0 || *Right > 1024 ||
      !isLanePlusWholeWarps(*I.operand(0)))
    return std::nullopt;
  const Variation Index = ofOperands(I);
  if (I.Op == Opcode::And)
    return *Right < G.WarpSize ? std::optional<Variation>(Index & *Right)
                               : std::nullopt;
  const uint64_t Divisor =
      I.Op == Opcode::Shr ? uint64_t{1} << (*Right & 63) : *Right;
  if (I.Op != Opcode::Rem && Divisor != 0 && Divisor % G.WarpSize == 0)
    return Index & ~(G.WarpSize - 1);
  if (!llvm::isPowerOf2_64(Divisor) || Divisor > G.WarpSize)
    return std::nullopt;
  return I.Op == Opcode::Rem ? Index & (Divisor - 1) : Index & ~(Divisor - 1);
}

llvm::SmallVector<const Conflict *>
Uniformity::conflicts(const Instruction &Load) const {
  llvm::SmallVector<const Conflict *> Standing;
  if (Load.is(Flag::Atomic))
    return Standing;
  for (const Conflict &R : Conflicts.of(Load))
    if (!Dismissed.contains(&R) && (ofConflict(Load, R) & ThreadBits) != 0)
      Standing.push_back(&R);
  return Standing;
}

Variation Uniformity::ofConflict(const Instruction &Load,
                                 const Conflict &R) const {
  if (!R.Forks.empty() && llvm::none_of(R.Forks, [&](const Block *Fork) {
        return diverges(*Fork, Scope::Block);
      }))
    return 0;
  // Each thread has itself just stored what all the others store.
  const Instruction &Write = *R.Write;
  if (Write.Op == Opcode::Store && Conflicts.of(Load).size() == 1 &&
      R.Timings == Conflict::SameIteration &&
      G.position(Write) < G.position(Load) &&
      G.Flow.loopOf(*Write.Parent) ==
          G.Flow.commonLoop(*Write.Parent, *Load.Parent) &&
      G.Flow.dominates(*Write.Parent, *Load.Parent) &&
      isUniform(Write, Scope::Block))
    return of(Write);
  return R.OrderedInWarp ? bitsBeyond(scopeOfLanes(G.WarpSize)) : AllBits;
}

Variation Uniformity::ofMemory(const Instruction &Load,
                               bool WithConflicts) const {
  if (Load.is(Flag::Atomic))
    return AllBits;
  Variation Result = 0;
  if (const auto Places = G.Reads.find(&Load); Places != G.Reads.end())
    for (const Region &R : Places->second) {
      if (R.Memory->Space == Object::Shared)
        Result |= BlockBits;
      else if (R.Memory->Space == Object::Global && Load.is(Flag::Volatile))
        return AllBits;
    }
  if (WithConflicts)
    for (const Conflict &R : Conflicts.of(Load))
      if (!Dismissed.contains(&R))
        Result |= ofConflict(Load, R);
  return Result;
}

Variation Uniformity::ofShuffle(const Instruction &I) const {
  const Variation Value = seenFrom(*I.operand(0), *I.Parent);
  const Variation Lane = seenFrom(*I.operand(1), *I.Parent);
  const auto Width = I.operand(2)->Constant;
  if (!Width || !llvm::isPowerOf2_64(*Width) || *Width > 1024)
    return Value & bitsWithin(scopeOfLanes(G.WarpSize))
               ? ofOperands(I) | bitsWithin(scopeOfLanes(G.WarpSize))
               : Value;
  const Variation Segment = *Width - 1;
  if ((Value & Segment) == 0 && I.shuffleMode() != ShuffleMode::Xor)
    return Value;
  switch (I.shuffleMode()) {
  case ShuffleMode::Index:
    return (Value & ~Segment) | Lane;
  case ShuffleMode::Xor:
    return Value & bitsWithin(scopeOfLanes(G.WarpSize))
               ? Value | Lane | bitsWithin(scopeOfLanes(G.WarpSize))
               : Value;
  default:
    return Value | Lane | Segment;
  }
}

Variation Uniformity::ofVote(const Instruction &I) const {
  if (const Instruction &Part = *I.operand(0)->strip(); I.is(Flag::OfParent)) {
    // The active lanes are one group, and a binary partition has two.
    if (Part.Op == Opcode::ActiveMask ||
        (Part.Op == Opcode::MatchAny && Part.operand(2)->Ty == BoolType))
      return 0;
    if (Part.Op == Opcode::MatchAny && Part.operand(0)->Constant)
      return bitsBeyond(scopeOfGroup(*Part.operand(0)->Constant));
  }
  const auto Code = I.operand(0)->Constant;
  if (!Code)
    return ofOperands(I);
  const Scope Group = scopeOfGroup(*Code);
  Variation Result = (seenFrom(*I.operand(2), *I.Parent) & bitsBeyond(Group)) |
                     seenFrom(*I.operand(1), *I.Parent);
  // The last group may have fewer members than the others. With no known shape,
  // a warp that folds what the block has in common is taken to be whole.
  const auto &[X, Y, Z] = Facts.Shape;
  if (Group < Scope::Block &&
      (X ? (*X * Y.value_or(1) * Z.value_or(1)) % *Code != 0
         : (Result & BlockBits) == 0))
    Result |= ThreadBits & bitsBeyond(Group);
  return Result;
}

llvm::SmallVector<Cause> Uniformity::causes(const Instruction &I,
                                            Scope S) const {
  // These vary whatever goes into them.
  if ((I.Op == Opcode::Load && I.is(Flag::Atomic)) || I.Op == Opcode::Elect ||
      I.Op == Opcode::BarrierArrive || I.Op == Opcode::BarrierTest)
    return {};
  // A shuffle or a vote moves variation from one bit to another.
  const bool Mixes = I.Op == Opcode::Shuffle;
  const Variation Bits =
      Mixes ? bitsWithin(std::max(S, scopeOfLanes(G.WarpSize))) : bitsWithin(S);
  llvm::SmallVector<Cause> Found;
  for (const Instruction *Operand : I.Operands) {
    if ((of(*Operand) & Bits) != 0)
      Found.push_back({Cause::Operand, Operand});
    if ((seenFrom(*Operand, *I.Parent) & Bits) == 0)
      continue;
    for (const Loop *L = G.Flow.loopOf(*Operand->Parent);
         L && !L->contains(I.Parent); L = L->getParentLoop())
      for (const Block *Controller : G.Flow.controllingBranches(*L))
        if (diverges(*Controller, S))
          Found.push_back({Cause::LoopExit, Controller->terminator(), Operand});
  }
  if (I.Op == Opcode::Load)
    for (const Conflict *R : conflicts(I))
      if ((ofConflict(I, *R) & Bits) != 0)
        Found.push_back({Cause::RacingWrite, R->Write});
  return Found;
}

std::vector<const Instruction *>
Uniformity::slice(llvm::ArrayRef<const Instruction *> Roots, Scope S) const {
  std::vector<const Instruction *> Found = Roots;
  llvm::DenseSet<const Instruction *> Seen(Roots.begin(), Roots.end());
  const auto Add = [&](const Instruction *I) {
    if (Seen.insert(I).second)
      Found.push_back(I);
  };
  for (size_t Next = 0; Next < Found.size(); ++Next) {
    const Instruction &I = *Found[Next];
    // Where a store goes decides the race, and not what it stores.
    if (I.Op == Opcode::Store) {
      Add(I.operand(0));
      continue;
    }
    for (const Cause &C : causes(I, S))
      Add(C.From);
  }
  return Found;
}

} // namespace synclint
