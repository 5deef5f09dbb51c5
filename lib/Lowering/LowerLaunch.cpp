//===- LowerLaunch.cpp - Kernel launches ----------------------------------===//

#include "Lowering/FunctionLowering.h"

using namespace clang;

namespace synclint {

void FunctionLowering::appendShape(SmallVectorImpl<Instruction *> &Out,
                                   const Operand &Dim) {
  const bool IsVector = Dim.IsAddress && Dim.Ty.Size == 3 * UIntType.Size;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Out.push_back(IsVector
                      ? load(Operand::ofAddress(
                            B.offset(Dim.V, Axis * UIntType.Size), UIntType))
                      : B.unknown(UIntType, Scope::Grid, {}));
}

void FunctionLowering::appendArgument(SmallVectorImpl<Instruction *> &Out,
                                      unsigned Index, const Operand &Argument,
                                      QualType Ty) {
  const auto Append = [&](Instruction *V, int64_t Offset) {
    Out.push_back(
        B.emit(Opcode::LaunchArgument, V->Ty, V)->setParameter(Index, Offset));
  };
  if (!Types.isAggregate(Ty) || !Argument.IsAddress)
    return Append(B.convert(load(Argument), Types.typeOf(Ty)), 0);
  for (const TypeLayout::Scalar &Member : Types.scalarsOf(Ty))
    if (Member.Ty.isInteger())
      Append(load(Operand::ofAddress(B.offset(Argument.V, Member.Offset),
                                     Member.Ty)),
             Member.Offset);
}

void FunctionLowering::lowerLaunch(const CUDAKernelCallExpr &Call) {
  SmallVector<Instruction *> Operands = {value(Call.getCallee(), PointerType)};
  const CallExpr *Config = Call.getConfig();
  for (unsigned Index = 0; Index < 2; ++Index)
    appendShape(Operands, Config && Index < Config->getNumArgs()
                              ? lower(Config->getArg(Index))
                              : Operand());
  for (const auto &[Index, Argument] : llvm::enumerate(Call.arguments()))
    appendArgument(Operands, Index, lower(Argument), Argument->getType());
  B.emit(Opcode::Launch, VoidType, Operands);
}

/// The parameters of the kernel that \p E names or points to, if they show.
static ArrayRef<QualType> kernelParameters(const Expr *E) {
  QualType Ty = E->IgnoreParenCasts()->getType();
  if (Ty->isPointerType())
    Ty = Ty->getPointeeType();
  const auto *Signature = Ty->getAs<FunctionProtoType>();
  return Signature ? Signature->getParamTypes() : ArrayRef<QualType>();
}

Operand FunctionLowering::callLaunchApi(const CallSite &Site, Yields Kind) {
  const ArrayRef<const Expr *> Arguments = Site.Arguments;
  SmallVector<Instruction *> Operands;
  if (Kind == Yields::KernelQuery) {
    // The kernel is no input to the results, or it would seem to escape.
    CallSite Rest = Site;
    for (const Expr *&Argument : Rest.Arguments)
      if (Argument->getType()->isFunctionType() ||
          Argument->getType()->isFunctionPointerType() ||
          Argument->getType()->isVoidPointerType()) {
        B.emit(Opcode::KernelQuery, VoidType, value(Argument));
        Argument = nullptr;
      }
    return callWithoutBody(Rest, Site.Name);
  }

  if (Kind == Yields::Launch && Arguments.size() >= 4) {
    Operands.push_back(value(Arguments[0], PointerType));
    appendShape(Operands, lower(Arguments[1]));
    appendShape(Operands, lower(Arguments[2]));
    if (Arguments[3]->getType()->isPointerType() &&
        Arguments[3]->getType()->getPointeeType()->isVoidPointerType()) {
      Instruction *List = value(Arguments[3]);
      for (const auto &[Index, Ty] :
           llvm::enumerate(kernelParameters(Arguments[0]))) {
        Instruction *Address = load(Operand::ofAddress(
            B.offset(List, Index * PointerType.Size), PointerType));
        appendArgument(Operands, Index, place(Address, Ty), Ty);
      }
    }
  } else if (Kind == Yields::LaunchWithConfig && Arguments.size() >= 2) {
    // The configuration starts with the grid's shape and the block's.
    Instruction *Config = value(Arguments[0], PointerType);
    const Type Dim = {Type::Opaque, 3 * UIntType.Size};
    Operands.push_back(value(Arguments[1], PointerType));
    appendShape(Operands, Operand::ofAddress(Config, Dim));
    appendShape(Operands, Operand::ofAddress(B.offset(Config, Dim.Size), Dim));
    if (!Site.Name.ends_with("C"))
      for (const auto &[Index, Argument, Ty] :
           llvm::zip(llvm::seq(Arguments.size()), Arguments.drop_front(2),
                     kernelParameters(Arguments[1])))
        appendArgument(Operands, Index, lower(Argument), Ty);
  } else {
    return callWithoutBody(Site, Site.Name);
  }
  B.emit(Opcode::Launch, VoidType, Operands);
  return fillResult(Site, B.unknown(IntType, Scope::Grid, {}));
}

} // namespace synclint
