//===- Arithmetic.cpp - Pure instructions on simulated values -------------===//

#include "Analysis/Simulator/Arithmetic.h"
#include "IR/Evaluate.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/xxhash.h"
#include <cmath>

namespace synclint {

/// Wraps where C++ leaves the result undefined.
static int64_t compute(Opcode Op, Type Ty, int64_t Left, int64_t Right) {
  const uint64_t A = Left, B = Right;
  const bool Signed = Ty.Class == Type::Signed;
  const bool Less = Signed ? Left < Right : A < B;
  switch (Op) {
  case Opcode::Add:
    return wrapTo(Ty, A + B);
  case Opcode::Sub:
    return wrapTo(Ty, A - B);
  case Opcode::Mul:
    return wrapTo(Ty, A * B);
  case Opcode::Div:
    return B == 0        ? 0
           : !Signed     ? A / B
           : Right == -1 ? wrapTo(Ty, -A)
                         : Left / Right;
  case Opcode::Rem:
    return B == 0 ? 0 : !Signed ? A % B : Right == -1 ? 0 : Left % Right;
  case Opcode::Shl:
    return B >= Ty.bits() ? 0 : wrapTo(Ty, A << B);
  case Opcode::Shr:
    return Signed ? Left >> std::min<uint64_t>(B, 63) : B > 63 ? 0 : A >> B;
  case Opcode::And:
    return Left & Right;
  case Opcode::Or:
    return Left | Right;
  case Opcode::Xor:
    return Left ^ Right;
  case Opcode::Min:
    return Less ? Left : Right;
  case Opcode::Max:
    return Less ? Right : Left;
  case Opcode::Eq:
    return A == B;
  case Opcode::Lt:
    return Less;
  default:
    llvm_unreachable("not a binary operation");
  }
}

Value applyBinary(Opcode Op, Type Ty, const Value &Left, const Value &Right) {
  Value Result = Left;
  Result.inherit(Right);
  Result.Bits = compute(Op, Ty, Left.Bits, Right.Bits);
  Result.Twin =
      Result.has(Free) ? compute(Op, Ty, Left.Twin, Right.Twin) : Result.Bits;
  if (Right.Bits == 0 && (Op == Opcode::Div || Op == Opcode::Rem))
    Result.Marks |= Unknown;
  return Result;
}

Value applyCast(Type To, const Value &From) {
  Value Result = From;
  Result.Bits = wrapTo(To, From.Bits);
  Result.Twin = wrapTo(To, From.Twin);
  return Result;
}

OpaqueOperation::OpaqueOperation(const Instruction &I)
    : Key(I.Name.empty() ? 0 : llvm::xxh3_64bits(I.Name)) {
  const size_t Arity = I.Operands.size();
  const llvm::StringRef Name = I.Name;
  Op = llvm::StringSwitch<Opcode>(Name)
           .Case("+", Opcode::Add)
           .Case("-", Opcode::Sub)
           .Case("*", Opcode::Mul)
           .Case("/", Opcode::Div)
           .Case("%", Opcode::Rem)
           .Case("<<", Opcode::Shl)
           .Case(">>", Opcode::Shr)
           .Case("&", Opcode::And)
           .Case("|", Opcode::Or)
           .Case("^", Opcode::Xor)
           .Case("min", Opcode::Min)
           .Case("max", Opcode::Max)
           .Case("==", Opcode::Eq)
           .Cases({"<", "<="}, Opcode::Lt)
           .Default(Opcode::Undef);
  Count = llvm::StringSwitch<decltype(Count)>(Name)
              .StartsWith("__popc",
                          [](uint64_t V, unsigned) -> int64_t {
                            return llvm::popcount(V);
                          })
              .StartsWith("__ffs",
                          [](uint64_t V, unsigned) -> int64_t {
                            return V ? llvm::countr_zero(V) + 1 : 0;
                          })
              .StartsWith("__clz",
                          [](uint64_t V, unsigned Bits) -> int64_t {
                            return Bits - llvm::bit_width(V);
                          })
              .Case("abs",
                    [](uint64_t V, unsigned Bits) -> int64_t {
                      return V >> (Bits - 1) ? -V : V;
                    })
              .Default(nullptr);
  Round = llvm::StringSwitch<decltype(Round)>(Name)
              .StartsWith("ceil", [](double V) { return std::ceil(V); })
              .StartsWith("floor", [](double V) { return std::floor(V); })
              .StartsWith("log2", [](double V) { return std::log2(V); })
              .Default(nullptr);
  if (Arity == 0 && !Name.getAsInteger(10, Key))
    What = Literal;
  else if (Arity == 1 && (Name == "convert" ||
                          (Name.empty() && I.Ty.Size == I.operand(0)->Ty.Size &&
                           I.Ty != I.operand(0)->Ty)))
    What = Convert;
  else if (Arity == 2 && Op != Opcode::Undef)
    What = Name == "<=" ? AtMost : Binary;
  else if (Arity == 1 && (Count || Round))
    What = Count ? Counting : Rounding;
  else if (Name.empty() &&
           (Arity == 1 ||
            (Arity == 3 && I.operand(1)->Ty.Class == Type::Pointer)))
    What = Blur;
}

static double realOf(const Value &V, int64_t Value::*Half) {
  return V.has(Real) ? llvm::bit_cast<double>(V.*Half) : V.*Half;
}

/// Applies \p Compute to both halves of the operands, as doubles.
static Value applyReal(Type Ty, llvm::ArrayRef<Value> Operands, auto Compute) {
  Value Result;
  for (const Value &Operand : Operands)
    Result.inherit(Operand);
  for (const auto Half : {&Value::Bits, &Value::Twin}) {
    const double V =
        Compute(realOf(Operands.front(), Half), realOf(Operands.back(), Half));
    Result.*Half = !Ty.isInteger()        ? llvm::bit_cast<int64_t>(V)
                   : Ty == BoolType       ? V != 0
                   : std::abs(V) < 0x1p62 ? wrapTo(Ty, static_cast<int64_t>(V))
                                          : 0;
  }
  Result.Marks |= Ty.isInteger() ? 0 : Real;
  return Result;
}

std::optional<Value>
OpaqueOperation::applyExactly(const Instruction &I,
                              llvm::ArrayRef<Value> Operands) const {
  if (What == Literal)
    return Value::of(Key, Real);
  // A template's dependent values are mostly indices and pointers, and its
  // floats come from memory.
  bool AreIntegers = true, AreNumbers = true;
  for (const auto &[Operand, V] : llvm::zip(I.Operands, Operands)) {
    const bool IsInteger =
        Operand->Ty.isInteger() ||
        (Operand->Ty.Size == DependentSize && !V.has(Real | Data | Loaded));
    AreIntegers &= IsInteger;
    AreNumbers &= (IsInteger || V.has(Real)) && !V.has(Data);
  }
  const bool GivesInteger = I.Ty.isInteger() || I.Ty.Size == DependentSize;
  switch (What) {
  case Convert:
    if ((AreIntegers && GivesInteger) || I.Name.empty() ||
        I.Ty.Class == Type::Pointer)
      return I.Ty.isInteger() ? applyCast(I.Ty, Operands[0]) : Operands[0];
    if (AreNumbers)
      return applyReal(I.Ty, Operands, [](double V, double) { return V; });
    break;
  case AtMost:
    if (AreNumbers)
      return applyReal(I.Ty, Operands,
                       [](double A, double B) { return A <= B; });
    break;
  case Binary:
    if (AreIntegers)
      return applyBinary(Op, LongType, Operands[0], Operands[1]);
    if (AreNumbers && (Op <= Opcode::Div || Op >= Opcode::Eq))
      return applyReal(I.Ty, Operands, [&](double A, double B) {
        return Op == Opcode::Add   ? A + B
               : Op == Opcode::Sub ? A - B
               : Op == Opcode::Mul ? A * B
               : Op == Opcode::Div ? A / (B != 0 ? B : 1)
               : Op == Opcode::Eq  ? A == B
                                   : A < B;
      });
    break;
  case Counting:
    if (const Type From = I.operand(0)->Ty;
        From.isInteger() && I.Ty.isInteger()) {
      Value Result = Operands[0];
      for (int64_t *Half : {&Result.Bits, &Result.Twin})
        *Half = wrapTo(I.Ty, Count(wrapTo({Type::Unsigned, From.Size}, *Half),
                                   From.bits()));
      return Result;
    }
    break;
  case Rounding:
    if (AreNumbers)
      return applyReal(I.Ty, Operands,
                       [&](double V, double) { return Round(V); });
    break;
  default:
    break;
  }
  return std::nullopt;
}

Value OpaqueOperation::apply(const Instruction &I,
                             llvm::ArrayRef<Value> Operands,
                             unsigned Seed) const {
  if (const std::optional<Value> Exact = applyExactly(I, Operands))
    return *Exact;
  Value Result;
  uint64_t Hash = 0;
  for (const auto &[Source, Operand] : llvm::zip(I.Operands, Operands)) {
    if (What == Blur && Source->Op == Opcode::Undef)
      continue;
    // In a dependent type, no part has a known place.
    const uint8_t WasUnknown = Result.Marks & Unknown;
    Result.inherit(Operand);
    if (What == Blur && Source->Op == Opcode::Offset)
      Result.Marks = (Result.Marks & ~Unknown) | WasUnknown;
    Hash = I.is(Flag::Commutative) ? Hash + mix(Operand.Bits, 0)
                                   : mix(Hash, Operand.Bits);
  }
  Hash = mix(Hash, Key + Seed);
  // Which part of an aggregate it is has been lost. A part of an argument is as
  // free as the whole.
  if (What == Blur) {
    Result.Unwritten = 0;
    Result.Marks |= I.Ty.isInteger() && Result.has(Data) ? Unknown : 0;
  }
  // Only data can be anything. A function of known values is not ours to pick.
  if (I.Ty.isInteger() && !Result.has(Data) &&
      (Result.has(Varies) || !Result.has(Free)))
    Result.Marks |= Unknown;
  Result.Bits = Result.Twin = I.Ty == BoolType   ? Hash & 1
                              : I.Ty.isInteger() ? smallData(Hash)
                                                 : Hash;
  if (I.Ty.isInteger() && !Result.has(Data))
    Result.Twin = unrelated(What == Blur ? mix(Hash, I.Id) : Hash);
  if (I.Ty.Size == DependentSize)
    Result.Marks |= Loaded;
  if (I.Ty.Class == Type::Pointer)
    Result.Marks |= Unknown;
  return Result;
}

} // namespace synclint
