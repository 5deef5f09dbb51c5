//===- EncodeArithmetic.cpp - Machine arithmetic as terms -----------------===//

#include "Analysis/Prover/Encoder.h"

namespace synclint {

/// Operands of up to this many bits are taken apart.
static constexpr unsigned MaxSplitBits = 6;
static constexpr unsigned MaxMaskRuns = 6;

Encoder::Value Encoder::wrap(Value V, Type Ty) {
  const Interval Target = rangeOf(Ty);
  V.Range = intersect(V.Range, V.Exact->Range);
  if (Target.contains(V.Range))
    return V;
  const Term FromZero = Terms.modulo(Terms.add(V.Exact, -Target.Low),
                                     Target.High - Target.Low + 1);
  return {Terms.add(FromZero, Target.Low), Target};
}

Encoder::Value Encoder::arithmetic(const Instruction &I) {
  if (I.Op == Opcode::Cast && I.Ty.Class == Type::Bool)
    return {truth(*I.operand(0)), {0, 1}};
  const Value Left = value(*I.operand(0));
  if (I.Op == Opcode::Cast)
    return wrap(Left, I.Ty);
  const Value Right = value(*I.operand(1));

  // Signed arithmetic and pointers are taken not to overflow.
  const auto Fit = [&](Term Exact, Interval Range) {
    if (I.Ty.Class == Type::Signed || I.Ty.Class == Type::Pointer)
      return Value{Exact, intersect(rangeOf(I.Ty), Range)};
    return wrap({Exact, Range}, I.Ty);
  };
  switch (I.Op) {
  case Opcode::Add:
    return Fit(Terms.add(Left.Exact, Right.Exact), Left.Range + Right.Range);
  case Opcode::Sub:
    return Fit(Terms.subtract(Left.Exact, Right.Exact),
               Left.Range + -Right.Range);
  case Opcode::Mul: {
    Interval Range = Left.Range * Right.Range;
    // a / b * b rounds a towards zero, so it cannot wrap.
    for (const unsigned Side : {0, 1})
      if (const Instruction &Quotient = *I.operand(Side)->strip();
          Quotient.Op == Opcode::Div &&
          term(*Quotient.operand(1)) == term(*I.operand(1 - Side)))
        Range =
            intersect(Range, hull(value(*Quotient.operand(0)).Range, {0, 0}));
    return Fit(Terms.multiply(Left.Exact, Right.Exact), Range);
  }
  case Opcode::Offset:
    return {Terms.add(Left.Exact, Terms.multiply(Right.Exact, I.stride())),
            rangeOf(I.Ty)};
  case Opcode::Div:
  case Opcode::Rem:
    return divide(I, Left, Right);
  case Opcode::Shl:
  case Opcode::Shr:
    return shift(I, Left, Right);
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor:
    return bitwise(I, Left, Right);
  default:
    return compare(I, Left, Right);
  }
}

Encoder::Value Encoder::compare(const Instruction &I, const Value &Left,
                                const Value &Right) {
  if (I.Op == Opcode::Eq)
    return {Terms.equal(Left.Exact, Right.Exact), {0, 1}};
  const Term Less = Left.Range.High < Right.Range.Low ? Terms.truth(true)
                    : Left.Range.Low >= Right.Range.High
                        ? Terms.truth(false)
                        : Terms.less(Left.Exact, Right.Exact);
  if (I.Op == Opcode::Lt)
    return {Less, {0, 1}};
  const auto [Low, High] = std::minmax(Left.Range.Low, Right.Range.Low);
  const auto [Lower, Higher] = std::minmax(Left.Range.High, Right.Range.High);
  return I.Op == Opcode::Min
             ? Value{Terms.choose(Less, Left.Exact, Right.Exact), {Low, Lower}}
             : Value{Terms.choose(Less, Right.Exact, Left.Exact),
                     {High, Higher}};
}

Encoder::Value Encoder::divide(const Instruction &I, const Value &Left,
                               const Value &Right) {
  // C++ rounds towards zero.
  const auto ByPositive = [&](Term Divisor) {
    const Term Down = Terms.divide(Left.Exact, Divisor);
    if (Left.Range.Low >= 0)
      return Down;
    const Term Up = Terms.multiply(
        Terms.divide(Terms.multiply(Left.Exact, -1), Divisor), -1);
    return Terms.choose(Terms.nonNegative(Left.Exact), Down, Up);
  };
  Term Quotient = ByPositive(Right.Exact);
  if (Right.Range.Low < 0)
    Quotient = Terms.choose(
        Terms.nonNegative(Right.Exact), Quotient,
        Terms.multiply(ByPositive(Terms.multiply(Right.Exact, -1)), -1));

  Interval Range = hull(Left.Range, {0, 0});
  if (I.Op == Opcode::Rem) {
    const Wide Largest = std::max(Right.Range.High, -Right.Range.Low) - 1;
    return {Terms.subtract(Left.Exact, Terms.multiply(Quotient, Right.Exact)),
            intersect(Range, {-Largest, Largest})};
  }
  if (Right.Range.Low < 0)
    return {Quotient, intersect(rangeOf(I.Ty), hull(Range, -Range))};
  const Wide Least = std::max<Wide>(Right.Range.Low, 1);
  return {Quotient, {Range.Low / Least, Range.High / Least}};
}

Encoder::Value Encoder::shift(const Instruction &I, const Value &Left,
                              const Value &Right) {
  const auto By = [&](Wide Amount) -> Value {
    const Wide Factor = Wide{1} << std::clamp<Wide>(Amount, 0, I.Ty.bits());
    if (I.Op == Opcode::Shl)
      return wrap({Terms.multiply(Left.Exact, Factor),
                   Left.Range * Interval{Factor, Factor}},
                  I.Ty);
    return {Terms.divide(Left.Exact, Factor),
            {floorDivide(Left.Range.Low, Factor),
             floorDivide(Left.Range.High, Factor)}};
  };
  const Interval Amounts = intersect({0, I.Ty.bits()}, Right.Range);
  Value Result = By(Amounts.High);
  for (Wide Amount = Amounts.High - 1; Amount >= Amounts.Low; --Amount) {
    const Value Case = By(Amount);
    Result = {Terms.choose(Terms.atMost(Right.Exact, Terms.constant(Amount)),
                           Case.Exact, Result.Exact),
              hull(Case.Range, Result.Range)};
  }
  return Result;
}

Term Encoder::bitwiseAnd(const Value &Left, const Value &Right, Type Ty) {
  const auto Unmodelled = [&] {
    const bool Natural =
        Left.Exact->Range.Low >= 0 && Right.Exact->Range.Low >= 0;
    return Terms.symbol(
        {Natural ? SymbolKey::BitAndOfNaturals : SymbolKey::BitAnd},
        Natural ? Interval{0, std::min(Left.Exact->Range.High,
                                       Right.Exact->Range.High)}
                : Interval{},
        Trait::Unmodelled, {Left.Exact, Right.Exact});
  };
  // Each run of ones in a mask keeps the difference of two remainders.
  const auto WithMask = [&](const Value &V, Wide Mask) {
    Term Sum = Terms.constant(0);
    unsigned Runs = 0;
    for (unsigned Bit = 0; Bit <= Ty.bits(); ++Bit) {
      const bool Set = Mask >> Bit & 1,
                 WasSet = Bit > 0 && (Mask >> (Bit - 1) & 1);
      const Wide Power = Wide{1} << Bit;
      const Term Below = Set == WasSet ? nullptr
                         : Interval{0, Power - 1}.contains(V.Range)
                             ? V.Exact
                             : Terms.modulo(V.Exact, Power);
      if (Below)
        Sum = Set ? Terms.subtract(Sum, Below) : Terms.add(Sum, Below);
      if (Set && !WasSet && ++Runs > MaxMaskRuns)
        return Unmodelled();
    }
    return Mask < 0 ? Terms.add(Sum, V.Exact) : Sum;
  };

  for (const auto &[V, Mask] : {std::pair(Left, Right), std::pair(Right, Left)})
    if (const auto Constant = Mask.Exact->constant())
      return WithMask(V, *Constant);
  for (const auto &[V, Mask] : {std::pair(Left, Right), std::pair(Right, Left)})
    if (const Term Cases = Terms.forEachCase(
            Mask.Exact, [&](Wide Bits) { return WithMask(V, Bits); }))
      return Cases;
  for (const auto &[V, Small] :
       {std::pair(Left, Right), std::pair(Right, Left)}) {
    if (!Interval{0, (1 << MaxSplitBits) - 1}.contains(Small.Range))
      continue;
    Term Sum = Terms.constant(0);
    for (Wide Bit = 1; Bit <= Small.Range.High; Bit *= 2)
      Sum = Terms.add(Sum, Terms.choose(Terms.isZero(WithMask(Small, Bit)),
                                        Terms.constant(0), WithMask(V, Bit)));
    return Sum;
  }
  return Unmodelled();
}

/// `ballot >> lane & 1` and `ballot & 1 << lane` give the thread's own vote.
Term Encoder::ownBallotBit(const Instruction &And) {
  const auto Plain = [](const Instruction *I) {
    while (I->Op == Opcode::Copy || (I->Op == Opcode::Cast && I->Ty.Size >= 4))
      I = I->operand(0);
    return I;
  };
  for (const unsigned Side : {0, 1}) {
    const Instruction *Shift = Plain(And.operand(Side)),
                      *Other = Plain(And.operand(1 - Side));
    if (!Where.Launch || (Shift->Op != Opcode::Shl && Shift->Op != Opcode::Shr))
      continue;
    const Instruction *Votes = Plain(Shift->operand(0)), *One = Other;
    if (Shift->Op == Opcode::Shl)
      std::swap(Votes, One);
    if (Votes->Op == Opcode::Ballot && One->Constant == 1 &&
        term(*Shift->operand(1)) ==
            Terms.modulo(Thread.Linear, Where.G.WarpSize))
      return Terms.choose(truth(*Votes->operand(2)),
                          Shift->Op == Opcode::Shl ? term(*Shift)
                                                   : Terms.constant(1),
                          Terms.constant(0));
  }
  return nullptr;
}

Encoder::Value Encoder::bitwise(const Instruction &I, Value Left, Value Right) {
  if (const Term Own = I.Op == Opcode::And ? ownBallotBit(I) : nullptr)
    return {Own, rangeOf(I.Ty)};
  Interval Range = rangeOf(I.Ty);
  if (I.Op == Opcode::And) {
    for (const Value &V : {Left, Right})
      if (V.Range.Low >= 0)
        Range = intersect(Range, {0, V.Range.High});
  } else if (Left.Range.Low >= 0 && Right.Range.Low >= 0) {
    Range = intersect(Range, {0, Left.Range.High + Right.Range.High});
  }

  const Term Both = bitwiseAnd(Left, Right, I.Ty);
  if (I.Op == Opcode::And)
    return {Both, Range};
  return {Terms.subtract(Terms.add(Left.Exact, Right.Exact),
                         Terms.multiply(Both, I.Op == Opcode::Or ? 1 : 2)),
          Range};
}

} // namespace synclint
