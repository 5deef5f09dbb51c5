//===- LowerCall.cpp - Direct, indirect and dependent calls ---------------===//

#include "Lowering/FunctionLowering.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace synclint {

static void setReceiver(CallSite &Site, const Expr *Receiver) {
  Site.Receiver = Receiver;
  // The class as written, before any conversion to the method's own class.
  const QualType Ty = Receiver->IgnoreParenImpCasts()->getType();
  Site.ReceiverType = Ty->isPointerType() ? Ty->getPointeeType() : Ty;
}

static const Expr *takeFirst(SmallVectorImpl<const Expr *> &Arguments) {
  const Expr *First = Arguments.front();
  Arguments.erase(Arguments.begin());
  return First;
}

CallSite FunctionLowering::describe(const CallExpr &Call) {
  CallSite Site;
  Site.Written = &Call;
  Site.Callee = Call.getDirectCallee();
  Site.ResultType = Call.getType();
  Site.ReturnsReference = Call.isGLValue() && !Call.isTypeDependent();
  llvm::append_range(Site.Arguments, Call.arguments());

  const Expr &Callee = *Call.getCallee()->IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(&Callee); Member && Site.Callee)
    setReceiver(Site, Member->getBase());
  else if (isa<CXXOperatorCallExpr>(Call) &&
           isa_and_present<CXXMethodDecl>(Site.Callee) &&
           !Site.Callee->hasCXXExplicitFunctionObjectParameter())
    setReceiver(Site, takeFirst(Site.Arguments));
  else if (!Site.Callee)
    resolveDependent(Site, Callee);

  if (Site.Callee) {
    Site.Name = identifierOf(*Site.Callee);
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Site.Callee);
        Method && !Site.Receiver)
      Site.ReceiverType = Context.getCanonicalTagType(Method->getParent());
    if (Call.isTypeDependent()) {
      Site.ResultType = Site.Callee->getReturnType().getNonReferenceType();
      Site.ReturnsReference = Site.Callee->getReturnType()->isReferenceType();
    }
  }
  return Site;
}

static bool accepts(const FunctionDecl &F, size_t Count) {
  return Count >= F.getMinRequiredArguments() &&
         (Count <= F.getNumParams() || F.isVariadic() ||
          (F.getNumParams() > 0 && F.parameters().back()->isParameterPack()));
}

void FunctionLowering::resolveDependent(CallSite &Site, const Expr &Callee) {
  SmallVector<const NamedDecl *> Candidates;
  const auto LookUp = [&](QualType Ty, DeclarationName Name) {
    const CXXRecordDecl *Class = classNameOf(Ty).Decl;
    if (Class && Class->hasDefinition())
      llvm::append_range(Candidates, Class->getDefinition()->lookup(Name));
    if (Name.isIdentifier())
      Site.Name = Name.getAsIdentifierInfo()->getName();
  };

  if (const auto *Overloads = dyn_cast<OverloadExpr>(&Callee)) {
    llvm::append_range(Candidates, Overloads->decls());
    if (const auto *Member = dyn_cast<UnresolvedMemberExpr>(Overloads);
        Member && !Member->isImplicitAccess())
      setReceiver(Site, Member->getBase());
    // Argument-dependent lookup may find a template that is declared later.
    if (Candidates.empty())
      llvm::append_range(Candidates,
                         Mod.Index.templatesNamed(Overloads->getName()));
    LookUp({}, Overloads->getName());
  } else if (const auto *Member =
                 dyn_cast<CXXDependentScopeMemberExpr>(&Callee)) {
    if (!Member->isImplicitAccess())
      setReceiver(Site, Member->getBase());
    LookUp(Site.ReceiverType, Member->getMember());
  } else if (const auto *Static =
                 dyn_cast<DependentScopeDeclRefExpr>(&Callee)) {
    if (Static->getQualifier().getKind() == NestedNameSpecifier::Kind::Type)
      Site.ReceiverType = QualType(Static->getQualifier().getAsType(), 0);
    LookUp(Site.ReceiverType, Static->getDeclName());
  } else if (Site.Written->isTypeDependent() &&
             !Callee.getType()->isPointerType()) {
    setReceiver(Site, &Callee);
    const auto *Variable =
        dyn_cast_if_present<VarDecl>(Callee.getReferencedDeclOfCallee());
    if (Variable && Variable->getInit() &&
        isa<LambdaExpr>(Variable->getInit()->IgnoreImplicit()))
      Site.ReceiverType = Variable->getInit()->IgnoreImplicit()->getType();
    LookUp(Site.ReceiverType,
           Context.DeclarationNames.getCXXOperatorName(OO_Call));
  }

  // An operator on dependent operands is most likely the built-in one.
  if (isa<CXXOperatorCallExpr>(Site.Written) && !Site.Receiver)
    return;
  for (const NamedDecl *Candidate : Candidates) {
    const FunctionDecl *F = Candidate->getUnderlyingDecl()->getAsFunction();
    if (F && !F->isDeleted() && accepts(*F, Site.Arguments.size()) &&
        (!Site.Callee || (!Site.Callee->hasBody() && F->hasBody())))
      Site.Callee = F;
  }
}

Operand FunctionLowering::lowerCall(const CallExpr &Call,
                                    Instruction *Destination) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Call)) {
    lowerLaunch(*Launch);
    return Operand::ofValue(B.emit(Opcode::Undef, VoidType));
  }
  CallSite Site = describe(Call);
  if (Site.Callee &&
      (Site.Callee->isConstexpr() || Site.Callee->getBuiltinID()) &&
      Call.isPRValue())
    if (Instruction *Known = tryConstant(&Call))
      return Operand::ofValue(Known);
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
      Operator && !Site.Callee && !Site.Receiver)
    return lowerDependentOperator(*Operator);

  if (!Site.ReturnsReference && Types.isAggregate(Site.ResultType))
    Site.Destination = Destination ? Destination : temporary(Site.ResultType);
  const Expr &Callee = *Call.getCallee();
  if (!Site.Callee &&
      (Callee.getType()->isFunctionPointerType() ||
       Callee.getType()->isSpecificPlaceholderType(BuiltinType::BoundMember)) &&
      !Call.isTypeDependent())
    return callIndirect(Site, Callee);
  return emitCall(Site);
}

Operand FunctionLowering::emitCall(const CallSite &Site) {
  const FunctionModel Model =
      Site.Callee ? Mod.modelOf(*Site.Callee) : FunctionModel();
  if (Model.Barrier)
    emitBarrier(*this, *Model.Barrier, Site.Name);

  std::optional<Operand> Result;
  if (Model.Barrier ||
      (Model.UniformResult && !Mod.function(*Site.Callee).HasBody))
    Result = callWithoutBody(
        Site, Site.Name,
        B.unknown(IntType, Scope::Thread, Mod.save(Site.Name + "()")));
  if (!Result)
    Result = lowerModelledCall(*this, Site);
  if (!Result)
    Result = callDirect(Site);
  if (!Model.UniformResult)
    return *Result;

  Operand Assumed =
      place(materialize(*Result), Site.ResultType, Mod.save(Site.Name + "()"));
  Assumed.Assumed = Model.UniformResult;
  Assumed.AssumedAt = Site.Callee->getLocation();
  if (Site.Destination)
    copy(Site.Destination, Assumed, Site.ResultType);
  return Assumed;
}

Operand FunctionLowering::callDirect(const CallSite &Site) {
  if (!Site.Callee)
    return callWithoutBody(Site, Site.Name, nullptr, Flag::Dispatch);
  const FunctionDecl &Callee = *Site.Callee;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
      Method && Site.Receiver) {
    if ((Method->isCopyAssignmentOperator() ||
         Method->isMoveAssignmentOperator()) &&
        (Method->isTrivial() || groupKindOf(Site.ReceiverType))) {
      const QualType Ty =
          groupKindOf(Site.ReceiverType)
              ? Site.ReceiverType
              : Context.getCanonicalTagType(Method->getParent());
      const Operand From = lower(Site.Arguments.front());
      const Operand To = Site.Receiver->getType()->isPointerType()
                             ? dereference(Site.Receiver, Ty)
                             : lower(Site.Receiver);
      copy(materialize(To), From, Ty, To.Name);
      return To;
    }
    const auto *Member = dyn_cast<MemberExpr>(
        cast<CallExpr>(Site.Written)->getCallee()->IgnoreParens());
    if (Method->isVirtual() && !(Member && Member->hasQualifier()) &&
        !Site.Written->isTypeDependent() && !IsHost)
      return callVirtual(Site);
    // A lambda without captures converts to a pointer to its call operator.
    if (isa<CXXConversionDecl>(Method) && Method->getParent()->isLambda())
      return Operand::ofValue(
          functionAddress(*Method->getParent()->getLambdaCallOperator()));
  }

  const Function &Target = Mod.function(Callee);
  const bool Modelless = Target.InSystemHeader || Callee.isImplicit() ||
                         Callee.isDefaulted() ||
                         Site.Written->isTypeDependent();
  // What the host's libraries do never decides a launch in a way worth knowing.
  const bool Skipped = Target.InSystemHeader && IsHost && !Callee.isConstexpr();
  if ((!Target.HasBody && Modelless && !IsHost) ||
      (Skipped &&
       llvm::all_of(
           Site.Arguments,
           [](const Expr *E) { return E->getType()->isArithmeticType(); }) &&
       !Site.Receiver)) {
    const Operand Result = callWithoutBody(Site, Site.Name);
    if (Callee.isNoReturn())
      B.terminate(Opcode::Trap);
    return Result;
  }
  const FunctionDecl &Definition = Mod.declOf(Target);
  return resultOf(Site, invoke(Callee, lowerArguments(Site, &Definition),
                               Site.Destination));
}

Instruction *FunctionLowering::receiverAddress(const CallSite &Site) {
  if (isa_and_present<CXXConstructorDecl>(Site.Callee))
    return Site.Destination;
  if (!Site.Receiver)
    return thisPointer();
  return Site.Receiver->getType()->isPointerType() ? value(Site.Receiver)
                                                   : address(Site.Receiver);
}

SmallVector<Instruction *>
FunctionLowering::lowerArguments(const CallSite &Site, const FunctionDecl *To) {
  SmallVector<Instruction *> Lowered;
  if (To && hasSelf(*To))
    Lowered.push_back(receiverAddress(Site));
  else if (Site.Receiver)
    lower(Site.Receiver);

  SmallVector<const Expr *, 4> Arguments = Site.Arguments;
  // A dependent call has no default arguments filled in yet.
  while (To && Arguments.size() < To->getNumParams()) {
    const ParmVarDecl &Declared = *To->getParamDecl(Arguments.size());
    if (!Declared.hasDefaultArg() || Declared.hasUnparsedDefaultArg() ||
        Declared.hasUninstantiatedDefaultArg())
      break;
    Arguments.push_back(Declared.getDefaultArg());
  }
  for (const auto &[Index, Argument] : llvm::enumerate(Arguments)) {
    QualType Ty = Argument->getType();
    if (To && Index < To->getNumParams())
      Ty = To->getParamDecl(Index)->getType();
    else if (Argument->isGLValue())
      Ty = Context.getLValueReferenceType(Ty);

    if (Ty->isReferenceType() && !Argument->getType()->isFunctionType()) {
      Lowered.push_back(address(Argument));
    } else if (Types.isAggregate(Ty)) {
      const Object &Memory = B.declare(Types.sizeOf(Ty));
      Lowered.push_back(B.addressOf(Memory));
      initialize(place(Lowered.back(), Ty), Ty, Argument);
      if (!Ty->isDependentType() && Ty.isDestructedType())
        Cleanups.push_back({&Memory, Ty, {}});
    } else {
      Lowered.push_back(value(Argument, Types.typeOf(Ty)));
    }
  }
  return Lowered;
}

/// Whether a callee cannot write where an argument of this type points.
static bool pointsToConstant(QualType Ty) {
  return Ty->isPointerOrReferenceType() &&
         Ty->getPointeeType().isConstQualified();
}

Instruction *FunctionLowering::invoke(const FunctionDecl &Callee,
                                      ArrayRef<Instruction *> Arguments,
                                      Instruction *Destination) {
  Function &Target = Mod.function(Callee);
  const FunctionDecl &Definition = Mod.declOf(Target);
  const QualType Result = Definition.getReturnType();
  SmallVector<Instruction *> Operands;
  SmallVector<bool> Constant;
  if (Types.isAggregate(Result)) {
    Operands.push_back(Destination ? Destination : temporary(Result));
    Constant.push_back(false);
  }
  llvm::append_range(Operands, Arguments);
  if (hasSelf(Definition)) {
    const auto &Method = cast<CXXMethodDecl>(Definition);
    Constant.push_back(Method.isConst() &&
                       !Method.getParent()->hasMutableFields());
  }
  for (const ParmVarDecl *Declared : Definition.parameters())
    Constant.push_back(pointsToConstant(Declared->getType()));

  Instruction *Call = B.emit(
      Opcode::Call, Types.isAggregate(Result) ? VoidType : Types.typeOf(Result),
      Operands);
  for (const auto &[Index, IsConstant] : llvm::enumerate(Constant))
    if (IsConstant)
      Call->setPointsToConstant(Index);
  Call->Callee = &Target;
  if (!Target.HasBody && !Target.InSystemHeader)
    Call->set(Flag::Hidden);
  if (Callee.isNoReturn())
    B.terminate(Opcode::Trap);
  return Call;
}

Operand FunctionLowering::resultOf(const CallSite &Site,
                                   Instruction *Returned) {
  if (Site.ReturnsReference)
    return place(Returned, Site.ResultType);
  if (!Site.Destination)
    return Operand::ofValue(B.convert(Returned, Types.typeOf(Site.ResultType)));
  // A pattern returns its dependent result as one value.
  if (Returned->Ty.Class != Type::Void)
    store(place(Site.Destination, Site.ResultType), Returned);
  return place(Site.Destination, Site.ResultType);
}

Operand FunctionLowering::fillResult(const CallSite &Site, Instruction *V) {
  if (Site.ReturnsReference)
    return place(materialize(Operand::ofValue(
                     B.convert(V, Types.typeOf(Site.ResultType)))),
                 Site.ResultType);
  return resultOf(Site, V);
}

Operand FunctionLowering::callWithoutBody(const CallSite &Site, StringRef Name,
                                          Instruction *Extra, Flag Flags) {
  SmallVector<Instruction *> Inputs;
  SmallVector<Operand> Outputs;
  const auto AddPlace = [&](const Operand &Place, bool Writable) {
    if (Place.Ty.Size != 0)
      Inputs.push_back(load(Place));
    if (Writable && Place.IsAddress)
      Outputs.push_back(Place);
  };
  const auto Add = [&](const Expr *E, QualType Declared) {
    // Nothing is known of a dependent callee, so it is taken to be harmless.
    const bool Writable = Site.Callee && !pointsToConstant(Declared) &&
                          Declared->isPointerOrReferenceType();
    const QualType Ty = E->getType();
    if (!Ty->isPointerType() || Declared->isReferenceType())
      return AddPlace(lower(E), Writable);
    Instruction *Pointer = value(E);
    Inputs.push_back(Pointer);
    if (Ty->getPointeeType()->isFunctionType() ||
        isa<StringLiteral, PredefinedExpr>(E->IgnoreParenImpCasts()))
      return;
    Operand Pointee = place(Pointer, Ty->getPointeeType());
    if (Pointee.Ty.Size == 0)
      Pointee.Ty = {Type::Opaque, 1};
    // Unless it is the address of one thing, it may stand for an array.
    if (!isa<UnaryOperator, CXXThisExpr>(E->IgnoreParenImpCasts()) ||
        Ty->isVoidPointerType())
      Pointee.V = B.index(Pointer, B.unknown(LongType, Scope::Grid, {}),
                          Pointee.Ty.Size);
    AddPlace(Pointee, Writable);
  };

  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Site.Callee);
  if (Site.Receiver) {
    const QualType Self = Method && Method->isConst()
                              ? Context.getConstType(Context.IntTy)
                              : QualType(Context.IntTy);
    Add(Site.Receiver, Context.getPointerType(Self));
  }
  for (const auto &[Index, Argument] : llvm::enumerate(Site.Arguments))
    if (Argument)
      Add(Argument, Site.Callee && Index < Site.Callee->getNumParams()
                        ? Site.Callee->getParamDecl(Index)->getType()
                        : Argument->getType());
  if (Extra)
    Inputs.push_back(Extra);

  if (!Name.empty() && Outputs.empty() && !IsHost && !Extra)
    Flags = Flags | Flag::Pure;
  Instruction *Result =
      B.opaque(Types.typeOf(Site.ResultType), Inputs, Name, Flags);
  for (const Operand &Output : Outputs)
    store(Output, B.opaque(Output.Ty, Result));
  if (Site.ReturnsReference && !Outputs.empty())
    return Outputs.front();
  return fillResult(Site, Result);
}

} // namespace synclint
