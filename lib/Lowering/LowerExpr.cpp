//===- LowerExpr.cpp - Expressions and operators --------------------------===//

#include "Lowering/FunctionLowering.h"

using namespace clang;

namespace synclint {

Instruction *FunctionLowering::value(const Expr *E) {
  const auto Here = at(rangeOf(*E));
  const Operand Result = lower(E);
  // Dependent code has no implicit decay.
  if (Result.IsAddress && !E->getType().isNull() && E->getType()->isArrayType())
    return Result.V;
  return load(Result);
}

Instruction *FunctionLowering::tryConstant(const Expr *E) {
  Expr::EvalResult Value;
  if (E->isValueDependent() || E->isTypeDependent() || E->containsErrors() ||
      E->getType().isNull())
    return nullptr;
  if (E->getType()->isFunctionPointerType() && E->isPRValue() &&
      E->EvaluateAsRValue(Value, Context) && !Value.HasSideEffects &&
      Value.Val.isLValue())
    if (const auto *F = dyn_cast_if_present<FunctionDecl>(
            Value.Val.getLValueBase().dyn_cast<const ValueDecl *>());
        F && !(isa<CXXMethodDecl>(F) &&
               cast<CXXMethodDecl>(F)->getParent()->isLambda()))
      return functionAddress(*F);
  if (!Types.typeOf(E->getType()).isInteger() ||
      !E->EvaluateAsInt(Value, Context))
    return nullptr;
  return B.constant(Types.typeOf(E->getType()),
                    Value.Val.getInt().extOrTrunc(64).getSExtValue());
}

Operand FunctionLowering::lower(const Expr *E) {
  E = E->IgnoreParens();
  const auto Here = at(rangeOf(*E));
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return lowerCast(*Cast);
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    return lowerName(*Reference);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return lowerBinary(Binary->getOpcode(), *E, Binary->getLHS(),
                       Binary->getRHS());
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return lowerCall(*Call, nullptr);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return lowerConditional(*Choice, nullptr);
  if (const auto *Full = dyn_cast<FullExpr>(E)) {
    Instruction *Known = isa<ConstantExpr>(E) ? tryConstant(E) : nullptr;
    return Known ? Operand::ofValue(Known) : lower(Full->getSubExpr());
  }

  switch (E->getStmtClass()) {
  case Stmt::IntegerLiteralClass:
    if (const Type Ty = Types.typeOf(E->getType()); Ty.isInteger())
      return Operand::ofValue(B.constant(
          Ty, cast<IntegerLiteral>(E)->getValue().getLimitedValue()));
    return lowerOther(E);
  case Stmt::FloatingLiteralClass:
    return Operand::ofValue(
        B.opaque(Types.typeOf(E->getType()), {},
                 Mod.save(Twine(llvm::bit_cast<uint64_t>(
                     cast<FloatingLiteral>(E)->getValueAsApproximateDouble()))),
                 Flag::Pure));
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
    return Operand::ofValue(B.constant(PointerType, 0));
  case Stmt::StringLiteralClass:
  case Stmt::PredefinedExprClass:
    return place(B.unknown(PointerType, Scope::Grid, {}), E->getType());
  case Stmt::UnaryOperatorClass:
    return lowerUnary(cast<UnaryOperator>(E)->getOpcode(),
                      cast<UnaryOperator>(E)->getSubExpr(), E->getType());
  case Stmt::MemberExprClass:
    return lowerMember(*cast<MemberExpr>(E));
  case Stmt::CXXDependentScopeMemberExprClass: {
    const auto &Member = *cast<CXXDependentScopeMemberExpr>(E);
    return dependentMember(
        Member.isImplicitAccess() ? nullptr : Member.getBase(),
        Member.isArrow(), Mod.save(Member.getMember().getAsString()));
  }
  case Stmt::ArraySubscriptExprClass:
    return lowerSubscript(*cast<ArraySubscriptExpr>(E));
  case Stmt::ExtVectorElementExprClass: {
    Operand Element = lower(cast<ExtVectorElementExpr>(E)->getBase());
    Element.IsPart = true;
    return Element;
  }
  case Stmt::CXXThisExprClass:
    return Operand::ofValue(thisPointer());
  case Stmt::MSPropertyRefExprClass:
    return lowerProperty(*cast<MSPropertyRefExpr>(E));
  case Stmt::PseudoObjectExprClass: {
    const auto &Pseudo = *cast<PseudoObjectExpr>(E);
    if (const auto *Property = dyn_cast<MSPropertyRefExpr>(
            Pseudo.getSyntacticForm()->IgnoreParens());
        Property && builtinVariable(*Property->getBaseExpr()))
      return lowerProperty(*Property);
    return Pseudo.getResultExpr() ? lower(Pseudo.getResultExpr())
                                  : lowerOther(E);
  }
  case Stmt::OpaqueValueExprClass: {
    const auto *Opaque = cast<OpaqueValueExpr>(E);
    if (const auto Bound = Opaques.find(Opaque); Bound != Opaques.end())
      return Bound->second;
    return Opaque->getSourceExpr() ? lower(Opaque->getSourceExpr())
                                   : lowerOther(E);
  }
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return lower(cast<SubstNonTypeTemplateParmExpr>(E)->getReplacement());
  case Stmt::CXXDefaultArgExprClass:
    return lower(cast<CXXDefaultArgExpr>(E)->getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return lower(cast<CXXDefaultInitExpr>(E)->getExpr());
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return lower(cast<CXXRewrittenBinaryOperator>(E)->getSemanticForm());
  case Stmt::PackExpansionExprClass:
    return lower(cast<PackExpansionExpr>(E)->getPattern());
  case Stmt::StmtExprClass:
    return lowerStmtExpr(*cast<StmtExpr>(E));
  case Stmt::CXXNewExprClass:
    return lowerNew(*cast<CXXNewExpr>(E));
  case Stmt::CXXDeleteExprClass: {
    const auto &Delete = *cast<CXXDeleteExpr>(E);
    Instruction *Pointer = value(Delete.getArgument(), PointerType);
    destroy(Pointer, Delete.getDestroyedType());
    return Operand::ofValue(Pointer);
  }
  case Stmt::CXXThrowExprClass:
    B.terminate(Opcode::Trap);
    return Operand::ofValue(B.emit(Opcode::Undef, IntType));
  case Stmt::AtomicExprClass:
    return Operand::ofValue(lowerAtomic(*this, *cast<AtomicExpr>(E)));
  case Stmt::MaterializeTemporaryExprClass:
  case Stmt::CXXBindTemporaryExprClass:
  case Stmt::CompoundLiteralExprClass:
  case Stmt::CXXConstructExprClass:
  case Stmt::CXXTemporaryObjectExprClass:
  case Stmt::InitListExprClass:
  case Stmt::CXXParenListInitExprClass:
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
  case Stmt::LambdaExprClass:
    return lowerTemporary(*E);
  case Stmt::RecoveryExprClass:
    if (lowerBrokenLaunch(*cast<RecoveryExpr>(E)))
      return Operand::ofValue(B.emit(Opcode::Undef, VoidType));
    return hiddenValue(*E);
  case Stmt::CXXUnresolvedConstructExprClass: {
    CallSite Site;
    Site.Written = E;
    Site.ResultType = E->getType();
    llvm::append_range(Site.Arguments,
                       cast<CXXUnresolvedConstructExpr>(E)->arguments());
    if (Site.Arguments.size() == 1 && !classNameOf(E->getType()))
      return Operand::ofValue(value(Site.Arguments.front()));
    return callWithoutBody(Site, {});
  }
  default:
    return lowerOther(E);
  }
}

Operand FunctionLowering::lowerOther(const Expr *E) {
  if (Instruction *Known = tryConstant(E))
    return Operand::ofValue(Known);
  const Type Ty = Types.typeOf(E->getType());
  if (isa<UnaryExprOrTypeTraitExpr, SizeOfPackExpr, TypeTraitExpr,
          CXXNoexceptExpr, DependentScopeDeclRefExpr, OverloadExpr>(E)) {
    Instruction *Symbol =
        B.emit(Opcode::Symbolic, Ty.isInteger() ? Ty : IntType);
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    E->printPretty(OS, nullptr, Context.getPrintingPolicy());
    Symbol->Name = Mod.save(Text);
    return Operand::ofValue(Symbol);
  }
  SmallVector<Instruction *> Inputs;
  for (const Stmt *Child : E->children())
    if (const auto *Input = dyn_cast_if_present<Expr>(Child))
      Inputs.push_back(load(lower(Input)));
  if (isa<ParenListExpr>(E) && Inputs.size() == 1)
    return Operand::ofValue(Inputs.front());
  return Operand::ofValue(B.opaque(Ty, Inputs));
}

Operand FunctionLowering::hiddenValue(const Expr &E) {
  markBroken(E.getExprLoc());
  const Operand Result = lowerOther(&E);
  Result.V->set(Flag::Hidden);
  return Result;
}

Operand FunctionLowering::lowerCast(const CastExpr &Cast) {
  const Expr *From = Cast.getSubExpr();
  const QualType To = Cast.getType();
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    if (From->getType().isConstQualified())
      if (Instruction *Known = tryConstant(&Cast))
        return Operand::ofValue(Known);
    // A choice between values is simpler than one between their addresses.
    if (const auto *Choice =
            dyn_cast<AbstractConditionalOperator>(From->IgnoreParens()))
      return lowerConditional(*Choice, nullptr, /*OnlyRead=*/true);
    return Types.isAggregate(To) ? lower(From) : Operand::ofValue(value(From));
  case CK_NoOp:
  case CK_ToVoid:
  case CK_UserDefinedConversion:
  case CK_ConstructorConversion:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
    if (isa<ExplicitCastExpr>(Cast) && Cast.isGLValue() &&
        To.isVolatileQualified()) {
      Operand Place = lower(From);
      Place.IsVolatile = true;
      return Place;
    }
    return lower(From);
  case CK_ArrayToPointerDecay: {
    const Operand Array = lower(From);
    Operand Pointer = Operand::ofValue(materialize(Array));
    Pointer.Name = Array.Name;
    Pointer.Assumed = Array.Assumed;
    Pointer.AssumedAt = Array.AssumedAt;
    return Pointer;
  }
  case CK_NullToPointer:
    return Operand::ofValue(B.constant(PointerType, 0));
  case CK_BaseToDerivedMemberPointer:
  case CK_DerivedToBaseMemberPointer:
    if (!To->isMemberDataPointerType())
      return lower(From);
    return Operand::ofValue(B.opaque(LongType, value(From)));
  case CK_LValueBitCast:
  case CK_LValueToRValueBitCast:
    return place(address(From), To);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived: {
    const bool IsPointer = To->isPointerType();
    const auto ClassOf = [&](QualType T) {
      return IsPointer ? T->getPointeeType() : T;
    };
    const QualType FromClass = ClassOf(From->getType());
    if (groupKindOf(FromClass))
      return lower(From);
    const CXXRecordDecl *Old = FromClass->getAsCXXRecordDecl();
    const CXXRecordDecl *New = ClassOf(To)->getAsCXXRecordDecl();
    int64_t Bytes = 0;
    if (Old && New)
      Bytes = Cast.getCastKind() == CK_BaseToDerived
                  ? -Types.offsetOfBase(*New, *Old)
                  : Types.offsetOfBase(*Old, *New);
    return IsPointer ? Operand::ofValue(B.offset(value(From), Bytes))
                     : place(B.offset(address(From), Bytes), To);
  }
  case CK_Dependent:
    if (Cast.isGLValue())
      return place(address(From), To);
    // An integer stays an integer, so that `T(0)` and `(index_t)i` keep their
    // meaning.
    if (!Types.typeOf(To).isInteger())
      return Operand::ofValue(value(From));
    [[fallthrough]];
  default:
    return Operand::ofValue(value(From, Types.typeOf(To)));
  }
}

Operand FunctionLowering::lowerUnary(UnaryOperatorKind Kind, const Expr *Inner,
                                     QualType Ty) {
  if (UnaryOperator::isIncrementDecrementOp(Kind)) {
    const Operand Place = lower(Inner);
    Instruction *Old = load(Place);
    Instruction *New =
        arithmetic(UnaryOperator::isIncrementOp(Kind) ? BO_Add : BO_Sub, Old,
                   Inner->getType(), B.constant(IntType, 1), Context.IntTy);
    store(Place, New);
    return UnaryOperator::isPostfix(Kind) ? Operand::ofValue(Old) : Place;
  }
  switch (Kind) {
  case UO_Deref:
    return Ty->isFunctionType() ? Operand::ofValue(value(Inner))
                                : dereference(Inner, Ty);
  case UO_AddrOf:
    if (const auto *Name = dyn_cast<DeclRefExpr>(Inner);
        Name && Ty->isMemberDataPointerType() && Types.isKnown(Ty))
      return Operand::ofValue(B.constant(
          LongType, Context.getFieldOffset(Name->getDecl()) / 8 + 1));
    return Operand::ofValue(
        Inner->getType()->isFunctionType() ? value(Inner) : address(Inner));
  case UO_LNot:
    return Operand::ofValue(B.logicalNot(value(Inner)));
  case UO_Minus: {
    Instruction *V = value(Inner);
    return Operand::ofValue(B.binary(
        Opcode::Sub, B.constant(V->Ty.isInteger() ? V->Ty : IntType, 0), V));
  }
  case UO_Not:
    return Operand::ofValue(B.binary(Opcode::Xor, value(Inner), -1));
  case UO_Plus:
  case UO_Extension:
    return lower(Inner);
  default:
    return Operand::ofValue(B.opaque(Types.typeOf(Ty), value(Inner)));
  }
}

Instruction *FunctionLowering::arithmetic(BinaryOperatorKind Kind,
                                          Instruction *Left, QualType LeftType,
                                          Instruction *Right,
                                          QualType RightType) {
  const auto Stride = [&](QualType T) -> int64_t {
    if (const ArrayType *Array = Context.getAsArrayType(T))
      return Types.sizeOf(Array->getElementType());
    return T->isPointerType()
               ? std::max<int64_t>(Types.sizeOf(T->getPointeeType()), 1)
               : 0;
  };
  const int64_t LeftStride = Stride(LeftType), RightStride = Stride(RightType);
  switch (Kind) {
  case BO_Add:
    if (LeftStride || RightStride)
      return LeftStride ? B.index(Left, Right, LeftStride)
                        : B.index(Right, Left, RightStride);
    return B.binary(Opcode::Add, Left, Right);
  case BO_Sub:
    if (LeftStride && RightStride)
      return B.binary(Opcode::Div,
                      B.binary(Opcode::Sub, B.convert(Left, LongType),
                               B.convert(Right, LongType)),
                      LeftStride);
    return LeftStride ? B.index(Left, Right, -LeftStride)
                      : B.binary(Opcode::Sub, Left, Right);
  case BO_Mul:
    return B.binary(Opcode::Mul, Left, Right);
  case BO_Div:
    return B.binary(Opcode::Div, Left, Right);
  case BO_Rem:
    return B.binary(Opcode::Rem, Left, Right);
  case BO_Shl:
    return B.binary(Opcode::Shl, Left, Right);
  case BO_Shr:
    return B.binary(Opcode::Shr, Left, Right);
  case BO_And:
    return B.binary(Opcode::And, Left, Right);
  case BO_Or:
    return B.binary(Opcode::Or, Left, Right);
  case BO_Xor:
    return B.binary(Opcode::Xor, Left, Right);
  case BO_EQ:
    return B.binary(Opcode::Eq, Left, Right);
  case BO_NE:
    return B.logicalNot(B.binary(Opcode::Eq, Left, Right));
  case BO_LT:
    return B.binary(Opcode::Lt, Left, Right);
  case BO_GT:
    return B.binary(Opcode::Lt, Right, Left);
  case BO_LE:
  case BO_GE:
    if (Kind == BO_GE)
      std::swap(Left, Right);
    // With NaN, a <= b is not the opposite of b < a.
    if (!Left->Ty.isInteger() || !Right->Ty.isInteger())
      return B.opaque(BoolType, {Left, Right}, "<=", Flag::Pure);
    return B.logicalNot(B.binary(Opcode::Lt, Right, Left));
  default:
    return B.opaque(Left->Ty, {Left, Right});
  }
}

Operand FunctionLowering::lowerBinary(BinaryOperatorKind Kind, const Expr &E,
                                      const Expr *Left, const Expr *Right) {
  if (BinaryOperator::isLogicalOp(Kind))
    return lowerLogical(E);
  if (BinaryOperator::isAssignmentOp(Kind)) {
    const auto *Compound = dyn_cast<CompoundAssignOperator>(&E);
    return lowerAssignment(Kind, Left, Right,
                           Compound ? Compound->getComputationLHSType()
                                    : QualType());
  }
  if (Kind == BO_Comma) {
    lower(Left);
    return lower(Right);
  }
  if (BinaryOperator::isPtrMemOp(Kind)) {
    Instruction *Base = Kind == BO_PtrMemI ? value(Left) : address(Left);
    // In steps of its alignment, the member cannot straddle two others.
    const int64_t Step =
        Types.isKnown(E.getType())
            ? Context.getTypeAlignInChars(E.getType()).getQuantity()
            : 1;
    Instruction *Bytes = B.binary(Opcode::Sub, value(Right, LongType), 1);
    return place(B.index(Base, B.binary(Opcode::Div, Bytes, Step), Step),
                 E.getType());
  }
  Instruction *First = value(Left);
  return Operand::ofValue(
      arithmetic(Kind, First, Left->getType(), value(Right), Right->getType()));
}

Operand FunctionLowering::lowerAssignment(BinaryOperatorKind Kind,
                                          const Expr *Target, const Expr *From,
                                          QualType Computation) {
  Instruction *Right = value(From);
  const Operand Place = lower(Target);
  if (Kind != BO_Assign) {
    Instruction *Left = load(Place);
    if (Types.isKnown(Computation))
      Left = B.convert(Left, Types.typeOf(Computation));
    Right = arithmetic(BinaryOperator::getOpForCompoundAssignment(Kind), Left,
                       Target->getType(), Right, From->getType());
  }
  const auto Here = at(Target->getSourceRange());
  store(Place, Right);
  return Place;
}

Operand
FunctionLowering::lowerDependentOperator(const CXXOperatorCallExpr &Call) {
  const OverloadedOperatorKind Operator = Call.getOperator();
  if (Call.getNumArgs() == 1 || Operator == OO_PlusPlus ||
      Operator == OO_MinusMinus) {
    if (Operator == OO_Arrow)
      return lower(Call.getArg(0));
    return lowerUnary(
        UnaryOperator::getOverloadedOpcode(Operator, Call.getNumArgs() == 2),
        Call.getArg(0), Call.getType());
  }
  if (Operator == OO_Call || Operator == OO_Subscript)
    return lowerOther(&Call);
  return lowerBinary(BinaryOperator::getOverloadedOpcode(Operator), Call,
                     Call.getArg(0), Call.getArg(1));
}

Operand FunctionLowering::lowerLogical(const Expr &E) {
  const Operand Truth = Operand::ofAddress(temporary(Context.BoolTy), BoolType);
  Block *Then = B.createBlock(), *After = B.createBlock();
  store(Truth, B.constant(BoolType, 0));
  branchOn(&E, Then, After);
  B.start(Then);
  store(Truth, B.constant(BoolType, 1));
  B.start(After);
  return Operand::ofValue(load(Truth));
}

Operand
FunctionLowering::lowerConditional(const AbstractConditionalOperator &Choice,
                                   Instruction *Destination, bool OnlyRead) {
  if (const auto *Elvis = dyn_cast<BinaryConditionalOperator>(&Choice)) {
    const Operand Common = lower(Elvis->getCommon());
    Opaques[Elvis->getOpaqueValue()] = Common;
  }
  const QualType Ty = Choice.getType();
  const bool YieldsPlace =
      Choice.isGLValue() && !Choice.isTypeDependent() && !OnlyRead;
  const QualType Held = YieldsPlace ? Context.getLValueReferenceType(Ty) : Ty;
  const Operand Result =
      Ty->isVoidType()
          ? Operand::ofValue(B.emit(Opcode::Undef, VoidType))
          : Operand::ofAddress(Destination ? Destination : temporary(Held),
                               Types.typeOf(Held));

  Block *Then = B.createBlock(), *Else = B.createBlock(),
        *After = B.createBlock();
  branchOn(Choice.getCond(), Then, Else);
  for (const auto &[Start, Arm] : {std::pair(Then, Choice.getTrueExpr()),
                                   std::pair(Else, Choice.getFalseExpr())}) {
    B.start(Start);
    const size_t Depth = Cleanups.size();
    if (Ty->isVoidType() || Arm->getType()->isVoidType())
      lower(Arm);
    else
      initialize(Result, Held, Arm);
    closeScope(Depth, Arm->getEndLoc());
    B.jump(After);
  }
  B.start(After);
  return YieldsPlace ? place(load(Result), Ty) : Result;
}

Operand FunctionLowering::lowerStmtExpr(const StmtExpr &E) {
  const size_t Depth = Cleanups.size();
  const CompoundStmt &Statements = *E.getSubStmt();
  Operand Result = Operand::ofValue(B.emit(Opcode::Undef, IntType));
  for (const Stmt *S : Statements.body()) {
    if (const auto *Last = dyn_cast<Expr>(S);
        Last && S == Statements.body_back())
      Result = lower(Last);
    else
      lowerStmt(S);
  }
  closeScope(Depth, E.getEndLoc());
  return Result;
}

} // namespace synclint
