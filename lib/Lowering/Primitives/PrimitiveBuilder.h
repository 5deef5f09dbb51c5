//===- PrimitiveBuilder.h - What all kinds of primitive share ---*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_PRIMITIVES_PRIMITIVEBUILDER_H
#define SYNCLINT_LOWERING_PRIMITIVES_PRIMITIVEBUILDER_H

#include "Lowering/Primitives/Primitives.h"

namespace synclint {

/// The operands of a primitive, by role. Any may be null.
struct PrimitiveOperands {
  Instruction *Group = nullptr, *Mask = nullptr, *Value = nullptr,
              *Lane = nullptr, *Width = nullptr, *Clamp = nullptr,
              *Id = nullptr, *Count = nullptr;
  llvm::StringRef Name;
  Type ResultType;
};

class PrimitiveBuilder {
public:
  explicit PrimitiveBuilder(Emitter &Code)
      : Code(Code), B(Code.B), Context(Code.Context), Types(Code.Types),
        WarpSize(Code.WarpSize) {}

  Instruction *emitSync(const Primitive &Row, PrimitiveOperands &Operands);
  Instruction *groupDescriptor(const clang::Expr *E, clang::QualType Ty);

protected:
  using Expr = clang::Expr;
  using QualType = clang::QualType;

  /// Emits the sync point of \p Row, if it has one, and its result.
  Instruction *emitCooperative(const Primitive &Row,
                               PrimitiveOperands Operands);
  /// Does the same, with the operands that a call gives.
  Operand callCooperative(const CallSite &Site, const Primitive &Row,
                          PrimitiveOperands Operands);
  Instruction *group(Scope S) { return B.constant(ULongType, groupCode(S)); }
  Instruction *groupOfType(QualType Ty);
  Instruction *groupCodeOf(Instruction *Descriptor);
  Instruction *laneId();
  Instruction *specialRegister(llvm::StringRef Name);
  /// Lists the assumption that \p Name waits for nobody. Gives a varying value.
  Instruction *noteNoModel(llvm::StringRef Name);
  /// Stores \p V somewhere in the object that \p Pointer points into.
  void storeAnywhere(Instruction *Pointer, Type Ty, Instruction *V);

  /// Where a tile's descriptor has the code of its parent.
  static constexpr int64_t ParentShift = 16;

  Emitter &Code;
  Builder &B;
  clang::ASTContext &Context;
  TypeLayout &Types;
  const unsigned WarpSize;
};

Operand lowerIntrinsic(Emitter &Code, const CallSite &Site,
                       const Primitive &Row);
Operand lowerGroupOperation(Emitter &Code, const CallSite &Site);
Operand lowerCub(Emitter &Code, const CallSite &Site, const ClassName &Class);

} // namespace synclint

#endif
