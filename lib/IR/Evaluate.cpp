//===- Evaluate.cpp - Integer arithmetic on constants ---------------------===//

#include "IR/Evaluate.h"
#include "llvm/ADT/APSInt.h"

namespace synclint {

int64_t wrapTo(Type Ty, int64_t Value) {
  if (Ty.Class == Type::Bool)
    return Value != 0;
  if (Ty.Class == Type::Signed)
    return llvm::SignExtend64(Value, Ty.bits());
  return static_cast<int64_t>(Value &
                              llvm::maskTrailingOnes<uint64_t>(Ty.bits()));
}

static std::optional<llvm::APInt> evaluateBinary(Opcode Op, Type Ty,
                                                 int64_t Left, int64_t Right) {
  const bool Signed = Ty.Class == Type::Signed;
  const auto Make = [&](int64_t Value) {
    return llvm::APSInt(llvm::APInt(Ty.bits(), Value, false, true), !Signed);
  };
  const llvm::APSInt A = Make(Left), B = Make(Right);
  bool Overflow = false;
  const auto Checked = [&](const llvm::APInt &Value) {
    return Signed && Overflow ? std::nullopt : std::optional(Value);
  };
  switch (Op) {
  case Opcode::Add:
    return Checked(A.sadd_ov(B, Overflow));
  case Opcode::Sub:
    return Checked(A.ssub_ov(B, Overflow));
  case Opcode::Mul:
    return Checked(A.smul_ov(B, Overflow));
  case Opcode::Div:
  case Opcode::Rem:
    if (B == 0 || (Signed && A.isMinSignedValue() && B.isAllOnes()))
      return std::nullopt;
    return Op == Opcode::Div ? A / B : A % B;
  case Opcode::Shl:
  case Opcode::Shr:
    if (static_cast<uint64_t>(Right) >= Ty.bits())
      return std::nullopt;
    return Op == Opcode::Shl ? A << Right : A >> Right;
  case Opcode::And:
    return A & B;
  case Opcode::Or:
    return A | B;
  case Opcode::Xor:
    return A ^ B;
  case Opcode::Min:
    return std::min(A, B);
  case Opcode::Max:
    return std::max(A, B);
  case Opcode::Eq:
    return llvm::APInt(1, A == B);
  case Opcode::Lt:
    return llvm::APInt(1, A < B);
  default:
    llvm_unreachable("not a binary operation");
  }
}

std::optional<int64_t> evaluate(const Instruction &I,
                                llvm::ArrayRef<int64_t> Operands) {
  if (I.Op == Opcode::Cast)
    return wrapTo(I.Ty, Operands[0]);
  if (I.Op == Opcode::Offset)
    return Operands[0] + static_cast<uint64_t>(Operands[1]) * I.stride();
  if (!I.operand(0)->Ty.isInteger())
    return std::nullopt;
  const auto Value =
      evaluateBinary(I.Op, I.operand(0)->Ty, Operands[0], Operands[1]);
  if (!Value)
    return std::nullopt;
  return wrapTo(I.Ty, static_cast<int64_t>(Value->getZExtValue()));
}

std::optional<int64_t> evaluate(const Instruction &I) {
  llvm::SmallVector<int64_t, 2> Values;
  for (const Instruction *Operand : I.Operands) {
    if (!Operand->Constant)
      return std::nullopt;
    Values.push_back(*Operand->Constant);
  }
  return evaluate(I, Values);
}

} // namespace synclint
