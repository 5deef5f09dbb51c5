//===- LowerPtxArithmetic.cpp - PTX on integers and predicates ------------===//

#include "Lowering/Primitives/PtxLowering.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace synclint {

static std::optional<Opcode> findBinary(StringRef Name) {
  return StringSwitch<std::optional<Opcode>>(Name)
      .Case("add", Opcode::Add)
      .Case("sub", Opcode::Sub)
      .Case("div", Opcode::Div)
      .Case("rem", Opcode::Rem)
      .Case("and", Opcode::And)
      .Case("or", Opcode::Or)
      .Case("xor", Opcode::Xor)
      .Case("min", Opcode::Min)
      .Case("max", Opcode::Max)
      .Default(std::nullopt);
}

static Instruction *compare(Builder &B, StringRef Relation, Instruction *Left,
                            Instruction *Right) {
  if (is_contained({"gt", "hi", "le", "ls"}, Relation))
    std::swap(Left, Right);
  Instruction *Holds =
      B.binary(Relation == "eq" || Relation == "ne" ? Opcode::Eq : Opcode::Lt,
               Left, Right);
  return is_contained({"eq", "lt", "lo", "gt", "hi"}, Relation)
             ? Holds
             : B.logicalNot(Holds);
}

/// Unlike C++, PTX defines shifts by the width of the type or more.
static Instruction *shift(Builder &B, Opcode Op, Instruction *V,
                          Instruction *Distance) {
  const int64_t Width = V->Ty.bits();
  Distance = B.convert(Distance, UIntType);
  Instruction *Shifted =
      B.binary(Op, V, B.binary(Opcode::Min, Distance, Width - 1));
  if (Op == Opcode::Shr && V->Ty.Class == Type::Signed)
    return Shifted;
  Instruction *Within = B.binary(Opcode::Lt, Distance, Width);
  return B.select(Within, Shifted, B.constant(V->Ty, 0));
}

Instruction *lowerPtxArithmetic(Builder &B, StringRef Mnemonic,
                                ArrayRef<Instruction *> Inputs) {
  SmallVector<StringRef, 4> Parts;
  Mnemonic.split(Parts, '.');
  const StringRef Name = Parts.front();
  if (Name == "selp" && Inputs.size() == 3) {
    const Type Ty = ptxIntegerType(Parts.back())
                        .value_or(Type{Type::Opaque, ptxTypeSize(Mnemonic)});
    Instruction *Condition = B.convert(Inputs[2], BoolType);
    return B.select(Condition, B.convert(Inputs[0], Ty), Inputs[1]);
  }
  const std::optional<Type> Ty = ptxIntegerType(Parts.back());
  if (!Ty || Parts.size() < 2)
    return nullptr;
  // A qualifier that is not asked for below, such as sat, changes the meaning.
  const ArrayRef<StringRef> Qualifiers =
      ArrayRef(Parts).drop_front().drop_back();
  const auto Is = [&](StringRef Wanted, size_t QualifierCount, size_t Count) {
    return Name == Wanted && Qualifiers.size() == QualifierCount &&
           Inputs.size() == Count;
  };
  const auto Input = [&](unsigned Index) {
    return B.convert(Inputs[Index], *Ty);
  };

  if (const auto Op = findBinary(Name); Op && Is(Name, 0, 2)) {
    // Only the unsigned types wrap around in the IR.
    const Type Common =
        *Op <= Opcode::Sub ? Type{Type::Unsigned, Ty->Size} : *Ty;
    Instruction *Left = B.convert(Inputs[0], Common);
    return B.binary(*Op, Left, B.convert(Inputs[1], Common));
  }
  if (Is("shl", 0, 2) || Is("shr", 0, 2))
    return shift(B, Name == "shl" ? Opcode::Shl : Opcode::Shr, Input(0),
                 Inputs[1]);
  if (Is("not", 0, 1))
    return *Ty == BoolType ? B.logicalNot(Input(0))
                           : B.binary(Opcode::Xor, Input(0), -1);
  if (Is("neg", 0, 1))
    return B.binary(Opcode::Mul, Input(0), -1);
  if (Is("cvt", 1, 1)) {
    const std::optional<Type> To = ptxIntegerType(Qualifiers.front());
    return To ? B.convert(Input(0), *To) : nullptr;
  }
  if (Is("setp", 1, 2) || (Is("setp", 2, 3) && findBinary(Qualifiers[1]))) {
    Instruction *Left = Input(0);
    Instruction *Holds = compare(B, Qualifiers.front(), Left, Input(1));
    return Inputs.size() == 2 ? Holds
                              : B.binary(*findBinary(Qualifiers[1]), Holds,
                                         B.convert(Inputs[2], BoolType));
  }
  if (Is("mul", 1, 2) || Is("mad", 1, 3)) {
    const bool IsLow = Qualifiers.front() == "lo";
    if (!IsLow && Ty->Size > 4)
      return nullptr;
    const Type Narrow = {Type::Unsigned, Ty->Size};
    const Type Wide = IsLow ? Narrow : Type{Ty->Class, 2 * Ty->Size};
    Instruction *Left = B.convert(Input(0), Wide);
    Instruction *Product =
        B.binary(Opcode::Mul, Left, B.convert(Input(1), Wide));
    if (Qualifiers.front() == "hi")
      Product = B.convert(B.binary(Opcode::Shr, Product, Ty->bits()), Narrow);
    return Name == "mul" ? Product
                         : B.binary(Opcode::Add, Product,
                                    B.convert(Inputs[2], Product->Ty));
  }
  if (Is("bfe", 0, 3) && Ty->Class == Type::Unsigned) {
    const auto Byte = [&](unsigned Index) {
      return B.binary(Opcode::And, Inputs[Index], 0xff);
    };
    Instruction *Field = shift(B, Opcode::Shr, Input(0), Byte(1));
    Instruction *Limit = shift(B, Opcode::Shl, B.constant(*Ty, 1), Byte(2));
    return B.binary(Opcode::And, Field, B.binary(Opcode::Sub, Limit, 1));
  }
  return nullptr;
}

} // namespace synclint
