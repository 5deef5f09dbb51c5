//===- Masks.cpp - Which lanes a mask names -------------------------------===//

#include "Analysis/Masks.h"

namespace synclint {

namespace {

class MaskReader {
public:
  MaskReader(Encoder &Caller, Encoder &Other, const Loop *Left)
      : Terms(Caller.Terms), Caller(Caller), Other(Other), Left(Left) {}

  Term bit(const Instruction &Mask, Term Position, unsigned Depth = 0);

private:
  Term constantBit(Wide Bits, Term Position);
  Term vote(const Instruction &I, unsigned Depth);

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
  if (&Among == I.operand(0)->strip() && Among.Constant)
    Needs.push_back(
        Terms.equal(Terms.divide(Caller.Thread.Linear, *Among.Constant),
                    Terms.divide(Other.Thread.Linear, *Among.Constant)));
  else if (const Term Voted = bit(Among, Other.Thread.Lane, Depth + 1))
    Needs.push_back(Voted);
  return Terms.all(Needs);
}

Term MaskReader::bit(const Instruction &Mask, Term Position, unsigned Depth) {
  const Instruction &I = *Mask.strip();
  if (I.Constant)
    return constantBit(*I.Constant, Position);
  if (Depth > 12)
    return nullptr;
  const auto Operand = [&](unsigned Index) {
    return bit(*I.operand(Index), Position, Depth + 1);
  };
  switch (I.Op) {
  case Opcode::Ballot:
  case Opcode::MatchAny:
  case Opcode::ActiveMask:
    return Position == Other.Thread.Lane ? vote(I, Depth) : nullptr;
  case Opcode::Cast:
    if (I.Ty.Size >= 4 && I.operand(0)->Ty.Size >= 4)
      return Operand(0);
    break;
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor:
  case Opcode::Select: {
    const unsigned First = I.Op == Opcode::Select;
    const Term A = Operand(First), B = Operand(First + 1);
    if (!A || !B)
      return nullptr;
    return I.Op == Opcode::And  ? Terms.all({A, B})
           : I.Op == Opcode::Or ? Terms.any({A, B})
           : I.Op == Opcode::Xor
               ? Terms.choose(A, Terms.negate(B), B)
               : Terms.choose(Caller.truth(*I.operand(0)), A, B);
  }
  case Opcode::Choose: {
    const Term Old = Operand(0), New = Operand(2);
    return Old && New ? Terms.choose(Terms.equal(Caller.term(*I.operand(1)),
                                                 Terms.constant(I.Imm)),
                                     New, Old)
                      : nullptr;
  }
  case Opcode::Shl:
  case Opcode::Shr: {
    if (I.Op == Opcode::Shr && I.Ty.Class == Type::Signed)
      break;
    const Term Amount = Caller.term(*I.operand(1));
    const Term From = I.Op == Opcode::Shl ? Terms.subtract(Position, Amount)
                                          : Terms.add(Position, Amount);
    const Term Moved = bit(*I.operand(0), From, Depth + 1);
    return Moved ? Terms.all({Moved, Terms.nonNegative(From),
                              Terms.less(From, Terms.constant(I.Ty.bits()))})
                 : nullptr;
  }
  case Opcode::Sub:
    // (1 << n) - 1
    if (const Instruction &Power = *I.operand(0)->strip();
        I.operand(1)->Constant == 1 && Power.Op == Opcode::Shl &&
        Power.operand(0)->Constant == 1)
      return Terms.less(Position, Caller.term(*Power.operand(1)));
    break;
  default:
    break;
  }

  const Term Bits = Caller.term(I);
  if (const Term Cases = Terms.forEachCase(
          Bits, [&](Wide Value) { return constantBit(Value, Position); }))
    return Cases;
  if (Bits->has(Unmodelled) || Bits->has(FromOutside))
    return nullptr;
  llvm::SmallVector<Term> Lanes;
  for (unsigned Lane = 0; Lane < Caller.Where.G.WarpSize; ++Lane)
    Lanes.push_back(Terms.all({Terms.equal(Position, Terms.constant(Lane)),
                               Terms.negate(Terms.isZero(Terms.modulo(
                                   Terms.divide(Bits, Wide{1} << Lane), 2)))}));
  return Terms.any(Lanes);
}

Term maskNames(const Instruction &Mask, Encoder &Caller, Encoder &Other,
               const Loop *Left) {
  return MaskReader(Caller, Other, Left).bit(Mask, Other.Thread.Lane);
}

/// Whether \p V goes on to anything but other values that are not used.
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

Term shuffleReads(const Instruction &Sync, Encoder &Reader, Encoder &Other) {
  TermPool &Terms = Reader.Terms;
  for (const Instruction *Shuffle : Reader.Where.G.users(Sync)) {
    unsigned Budget = 64;
    const Term Source = Reader.sourceLane(*Shuffle);
    return Terms.all(
        {Source ? Terms.equal(Source, Other.Thread.Linear) : Terms.truth(true),
         isUsed(*Shuffle, Reader, Budget)});
  }
  return Terms.truth(false);
}

} // namespace synclint
