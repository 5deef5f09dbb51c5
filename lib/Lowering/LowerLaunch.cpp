//===- LowerLaunch.cpp - Kernel launches ----------------------------------===//

#include "Lowering/FunctionLowering.h"
#include "clang/Lex/Lexer.h"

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

/// The number in `<<<grid, 256>>>`, if the text has one.
static std::optional<unsigned> literalBlockSize(StringRef Launch) {
  StringRef Rest = Launch.split("<<<").second.split(">>>").first;
  // After `<`, a comma may be between template arguments.
  for (int Depth = 0; !Rest.empty() && Rest.front() != '<';
       Rest = Rest.drop_front()) {
    Depth += StringRef("([{").contains(Rest.front()) -
             StringRef(")]}").contains(Rest.front());
    if (Depth != 0 || Rest.front() != ',')
      continue;
    unsigned Size = 0;
    return Rest.drop_front().split(',').first.trim().getAsInteger(0, Size)
               ? std::nullopt
               : std::optional(Size);
  }
  return std::nullopt;
}

/// Clang drops the configuration of a launch whose arguments are in error, but
/// the text may still show the size of the block.
bool FunctionLowering::lowerBrokenLaunch(const RecoveryExpr &Call) {
  const auto Parts = Call.subExpressions();
  const auto *Kernel = dyn_cast_if_present<FunctionDecl>(
      Parts.empty() ? nullptr : Parts.front()->getReferencedDeclOfCallee());
  if (!Kernel || !Mod.function(*Kernel).IsKernel ||
      Parts.front()->getBeginLoc() != Call.getBeginLoc())
    return false;
  const auto Size = literalBlockSize(Lexer::getSourceText(
      CharSourceRange::getTokenRange(Call.getSourceRange()),
      Context.getSourceManager(), Context.getLangOpts()));
  if (!Size)
    return false;
  markBroken(Call.getExprLoc());
  for (const Expr *Argument : Parts.drop_front())
    lower(Argument);
  SmallVector<Instruction *> Operands = {functionAddress(*Kernel)};
  appendShape(Operands, Operand());
  for (const unsigned Extent : {*Size, 1U, 1U})
    Operands.push_back(B.constant(UIntType, Extent));
  B.emit(Opcode::Launch, VoidType, Operands);
  return true;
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
