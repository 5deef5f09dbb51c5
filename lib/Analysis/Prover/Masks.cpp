//===- Masks.cpp - Which lanes a mask names -------------------------------===//

#include "Analysis/Prover/Masks.h"
#include "Analysis/Graph/Replay.h"

namespace synclint {

namespace {

class MaskReader {
public:
  MaskReader(Encoder &Caller, Encoder &Other, const Loop *Left)
      : Terms(Caller.Terms), Caller(Caller), Other(Other), Left(Left) {}

  MaskBit bit(const Instruction &Mask, Term Position, unsigned Depth = 0);

private:
  Term constantBit(Wide Bits, Term Position);
  Term vote(const Instruction &I, unsigned Depth);
  MaskBit carried(const Instruction &Mask, Term Position, unsigned Depth);
  MaskBit computed(const Instruction &Mask, Term Position, unsigned Depth);

  MaskBit known(Term IsSet) { return {IsSet, Terms.truth(true)}; }
  MaskBit unknown() { return {Terms.truth(false), Terms.truth(false)}; }
  MaskBit choose(Term Condition, MaskBit Then, MaskBit Else) {
    return {Terms.choose(Condition, Then.IsSet, Else.IsSet),
            Terms.choose(Condition, Then.IsKnown, Else.IsKnown)};
  }

  TermPool &Terms;
  Encoder &Caller, &Other;
  const Loop *Left;
};

} // namespace

Term MaskReader::constantBit(Wide Bits, Term Position) {
  llvm::SmallVector<Term> Runs;
  for (unsigned First = 0, End = 0; First < 64; First = End + 1) {
    for (End = First; End < 64 && (Bits >> End & 1);)
      ++End;
    if (End > First)
      Runs.push_back(Terms.all({Terms.atMost(Terms.constant(First), Position),
                                Terms.less(Position, Terms.constant(End))}));
  }
  return Terms.any(Runs);
}

Term MaskReader::vote(const Instruction &I, unsigned Depth) {
  if (Left && Left->contains(I.Parent))
    return Terms.truth(false);
  llvm::SmallVector<Term> Needs = {
      &Caller == &Other ? Terms.truth(true) : Other.reaches(*I.Parent)};
  if (I.Op == Opcode::ActiveMask) {
    Needs.push_back(Terms.equal(Caller.term(I), Other.term(I)));
    return Terms.all(Needs);
  }
  Needs.push_back(
      I.Op == Opcode::Ballot
          ? Other.truth(*I.operand(2))
          : Terms.equal(Caller.term(*I.operand(2)), Other.term(*I.operand(2))));
  // A partition of a group has the group where a vote has its mask.
  const Instruction &Among = *I.operand(1)->strip();
  if (&Among == I.operand(0)->strip() && Among.Constant) {
    Needs.push_back(
        Terms.equal(Terms.divide(Caller.Thread.Linear, *Among.Constant),
                    Terms.divide(Other.Thread.Linear, *Among.Constant)));
  } else {
    const MaskBit Voted = bit(Among, Other.Thread.Lane, Depth + 1);
    Needs.push_back(Terms.any({Voted.IsSet, Terms.negate(Voted.IsKnown)}));
  }
  return Terms.all(Needs);
}

/// Whether \p Phi is an element of an array that its loop is sure to assign.
static bool isFilled(const Graph &G, const Instruction &Phi) {
  const Loop &L = *G.Flow.loopOf(*Phi.Parent);
  const Instruction &Update = *Phi.operand(1)->strip();
  if (Update.Op != Opcode::Choose ||
      G.Flow.controllingBranches(L).size() != 1 ||
      G.Flow.controllingBranches(L).front() != L.getHeader() ||
      Update.operand(1)->Parent == L.getHeader())
    return false;
  const auto Places = valuesInLoop(G, L, *Update.operand(1));
  return Places && llvm::is_contained(*Places, Update.cellAddress());
}

/// The values that a loop or a recursion hands on unchanged to \p Mask.
static llvm::SmallVector<const Instruction *>
sourcesOf(const Graph &G, const Instruction &Mask) {
  const Instruction &Join = *Mask.strip();
  llvm::SmallSetVector<const Instruction *, 8> Seen;
  llvm::SmallVector<const Instruction *> Sources;
  Seen.insert(&Join);
  for (size_t Next = 0; Next < Seen.size(); ++Next) {
    const Instruction &I = *Seen[Next];
    const auto Follow = [&](llvm::ArrayRef<Instruction *> Operands) {
      for (const Instruction *Operand : Operands)
        Seen.insert(Operand->strip());
    };
    if (&I == &Join && I.Op == Opcode::Phi &&
        !G.Flow.loopOf(*I.Parent)->contains(Mask.Parent) && isFilled(G, I))
      Follow(I.operand(1));
    else if (I.Op == Opcode::Phi || I.Op == Opcode::Merge)
      Follow(I.Operands);
    else if (I.Op == Opcode::Undef)
      continue;
    else if (I.Constant || G.position(I) < G.position(Join))
      Sources.push_back(&I);
    else if (I.Op == Opcode::Select)
      Follow({I.operand(1), I.operand(2)});
    else if (I.Op == Opcode::Choose)
      Follow({I.operand(0), I.operand(2)});
    else if (I.Op == Opcode::Cast && I.Ty.Size >= 4)
      Follow(I.Operands);
    else
      return {};
  }
  return Sources;
}

/// Which of its sources the mask holds is left free.
MaskBit MaskReader::carried(const Instruction &Mask, Term Position,
                            unsigned Depth) {
  const Graph &G = Caller.Where.G;
  const auto Sources = sourcesOf(G, Mask);
  if (Sources.empty())
    return unknown();
  const Term Held = Terms.symbol(
      {SymbolKey::MaskSource, Caller.Thread.Tag, {G.ordinal(*Mask.strip())}},
      {0, Sources.size() - 1}, Unmodelled | PerThread, Caller.term(Mask));
  MaskBit Bit = bit(*Sources.front(), Position, Depth + 1);
  for (size_t Index = 1; Index < Sources.size(); ++Index)
    Bit = choose(Terms.equal(Held, Terms.constant(Index)),
                 bit(*Sources[Index], Position, Depth + 1), Bit);
  return Bit;
}

/// Takes the bit from the mask as a number.
MaskBit MaskReader::computed(const Instruction &Mask, Term Position,
                             unsigned Depth) {
  const Term Bits = Caller.term(Mask);
  if (const Term Cases = Terms.forEachCase(
          Bits, [&](Wide Value) { return constantBit(Value, Position); }))
    return known(Cases);
  if (Bits->has(Unmodelled) &&
      llvm::is_contained({Opcode::Phi, Opcode::Merge}, Mask.strip()->Op))
    return carried(Mask, Position, Depth);
  if (Bits->has(Unmodelled) || Bits->has(FromOutside))
    return unknown();
  llvm::SmallVector<Term> Lanes;
  for (unsigned Lane = 0; Lane < Caller.Where.G.WarpSize; ++Lane)
    Lanes.push_back(Terms.all({Terms.equal(Position, Terms.constant(Lane)),
                               Terms.negate(Terms.isZero(Terms.modulo(
                                   Terms.divide(Bits, Wide{1} << Lane), 2)))}));
  return known(Terms.any(Lanes));
}

MaskBit MaskReader::bit(const Instruction &Mask, Term Position,
                        unsigned Depth) {
  const Instruction &I = *Mask.strip();
  if (I.Constant)
    return known(constantBit(*I.Constant, Position));
  if (Depth > 12)
    return unknown();
  const auto Operand = [&](unsigned Index) {
    return bit(*I.operand(Index), Position, Depth + 1);
  };
  switch (I.Op) {
  case Opcode::Ballot:
  case Opcode::MatchAny:
  case Opcode::ActiveMask:
    return Position == Other.Thread.Lane ? known(vote(I, Depth)) : unknown();
  case Opcode::Cast:
    if (I.Ty.Size >= 4 && I.operand(0)->Ty.Size >= 4)
      return Operand(0);
    break;
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor: {
    const MaskBit A = Operand(0), B = Operand(1);
    const Term BothKnown = Terms.all({A.IsKnown, B.IsKnown});
    if (I.Op == Opcode::Xor)
      return {Terms.choose(A.IsSet, Terms.negate(B.IsSet), B.IsSet), BothKnown};
    if (I.Op == Opcode::And)
      return {Terms.all({A.IsSet, B.IsSet}), BothKnown};
    return {Terms.any({A.IsSet, B.IsSet}),
            Terms.any({BothKnown, Terms.all({A.IsKnown, A.IsSet}),
                       Terms.all({B.IsKnown, B.IsSet})})};
  }
  case Opcode::Select: {
    const MaskBit Then = Operand(1), Else = Operand(2);
    return choose(Caller.truth(*I.operand(0)), Then, Else);
  }
  case Opcode::Choose: {
    const MaskBit Old = Operand(0), New = Operand(2);
    return choose(Terms.equal(Caller.term(*I.operand(1)),
                              Terms.constant(I.cellAddress())),
                  New, Old);
  }
  case Opcode::Shl:
  case Opcode::Shr: {
    if (I.Op == Opcode::Shr && I.Ty.Class == Type::Signed)
      break;
    const Term Amount = Caller.term(*I.operand(1));
    const Term From = I.Op == Opcode::Shl ? Terms.subtract(Position, Amount)
                                          : Terms.add(Position, Amount);
    const MaskBit Moved = bit(*I.operand(0), From, Depth + 1);
    // What is shifted in is zero, whatever the rest may be.
    const Term Inside =
        Terms.all({Terms.nonNegative(From),
                   Terms.less(From, Terms.constant(I.Ty.bits()))});
    return {Terms.all({Moved.IsSet, Inside}),
            Terms.any({Moved.IsKnown, Terms.negate(Inside)})};
  }
  case Opcode::Sub:
    // (1 << n) - 1
    if (const Instruction &Power = *I.operand(0)->strip();
        I.operand(1)->Constant == 1 && Power.Op == Opcode::Shl &&
        Power.operand(0)->Constant == 1)
      return known(Terms.less(Position, Caller.term(*Power.operand(1))));
    break;
  default:
    break;
  }
  return computed(Mask, Position, Depth);
}

MaskBit maskNames(const Instruction &Mask, Encoder &Caller, Encoder &Other,
                  const Loop *Left) {
  return MaskReader(Caller, Other, Left).bit(Mask, Other.Thread.Lane);
}

static Term isUsed(const Instruction &V, Encoder &Thread, unsigned &Budget) {
  const Graph &G = Thread.Where.G;
  TermPool &Terms = Thread.Terms;
  llvm::SmallVector<Term> Uses;
  for (const Instruction *User : G.users(V)) {
    if (Budget == 0 || User->Op == Opcode::Phi ||
        G.Flow.loopOf(*User->Parent) != G.Flow.loopOf(*V.Parent))
      return Terms.truth(true);
    --Budget;
    Term Use = Thread.reaches(*User->Parent);
    if (User->Op == Opcode::Select && User->operand(0) != &V) {
      const Term Holds = Thread.truth(*User->operand(0));
      Use = Terms.all(
          {Use, User->operand(1) == &V ? Holds : Terms.negate(Holds)});
    }
    if (User->isArithmetic() ||
        llvm::is_contained({Opcode::Copy, Opcode::Select, Opcode::Opaque},
                           User->Op))
      Use = Terms.all({Use, isUsed(*User, Thread, Budget)});
    Uses.push_back(Use);
  }
  return Terms.any(Uses);
}

const Instruction *shuffleAt(const Graph &G, const Instruction &Sync) {
  const auto Users = G.users(Sync);
  const auto *Found = llvm::find_if(
      Users, [](const Instruction *I) { return I->Op == Opcode::Shuffle; });
  return Found == Users.end() ? nullptr : *Found;
}

Term isUsed(const Instruction &V, Encoder &Thread) {
  unsigned Budget = 64;
  return isUsed(V, Thread, Budget);
}

Term shuffleReads(const Instruction &Sync, Encoder &Reader, Encoder &Other) {
  TermPool &Terms = Reader.Terms;
  const Instruction *Shuffle = shuffleAt(Reader.Where.G, Sync);
  if (!Shuffle)
    return Terms.truth(false);
  const Term Source = Reader.sourceLane(*Shuffle);
  return Terms.all(
      {Source ? Terms.equal(Source, Other.Thread.Linear) : Terms.truth(true),
       isUsed(*Shuffle, Reader)});
}

} // namespace synclint
