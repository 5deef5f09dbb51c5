//===- LowerInit.cpp - Making, copying and destroying objects -------------===//

#include "Lowering/FunctionLowering.h"

using namespace clang;

namespace synclint {

/// Later items of a list share one value, so that a table stays small.
static constexpr size_t MaxListItems = 64;

void FunctionLowering::initialize(const Operand &To, QualType Ty,
                                  const Expr *Init) {
  Init = Init->IgnoreParens();
  if (Ty->isReferenceType()) {
    if (const auto *List = dyn_cast<InitListExpr>(Init);
        List && List->getNumInits() == 1 && List->isGLValue())
      Init = List->getInit(0);
    store(To,
          Ty->getPointeeType()->isFunctionType() ? value(Init) : address(Init));
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(Init)) {
    initializeClosure(To.V, *Lambda);
  } else if (Types.isAggregate(Ty) && To.Ty == Types.typeOf(Ty)) {
    const llvm::SaveAndRestore Named(InitializedName, To.Name);
    initializeAggregate(To.V, Ty, Init);
  } else {
    store(To, value(Init));
  }
}

/// The arguments of a constructor that waits for a template's arguments.
static ArrayRef<const Expr *> unresolvedArguments(const Expr *Init) {
  if (const auto *Construct = dyn_cast<CXXUnresolvedConstructExpr>(Init))
    return {Construct->arg_begin(), Construct->arg_end()};
  if (const auto *List = dyn_cast<ParenListExpr>(Init))
    return {const_cast<ParenListExpr *>(List)->getExprs(), List->getNumExprs()};
  return {};
}

void FunctionLowering::initializeAggregate(Instruction *To, QualType Ty,
                                           const Expr *Init) {
  Init = Init->IgnoreParens();
  const auto Here = at(Init->getSourceRange());
  const auto *Cast = dyn_cast<CastExpr>(Init);
  if (const auto *Full = dyn_cast<FullExpr>(Init))
    return initializeAggregate(To, Ty, Full->getSubExpr());
  if (const auto *Bind = dyn_cast<CXXBindTemporaryExpr>(Init))
    return initializeAggregate(To, Ty, Bind->getSubExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Init))
    return initializeAggregate(To, Ty, Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Init))
    return initializeAggregate(To, Ty, Default->getExpr());
  if (Cast && Cast->isPRValue() &&
      llvm::is_contained(
          {CK_NoOp, CK_ConstructorConversion, CK_UserDefinedConversion},
          Cast->getCastKind()))
    return initializeAggregate(To, Ty, Cast->getSubExpr());
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init))
    return construct(To, *Construct);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Init))
    return initializeClosure(To, *Lambda);
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(Init))
    return zero(To, Ty);
  if (const auto *List = dyn_cast<InitListExpr>(Init)) {
    if (!List->isTypeDependent() && List->isSemanticForm() &&
        !List->getType()->isVoidType() && List->isTransparent())
      return initializeAggregate(To, Ty, List->getInit(0));
    return initializeFromList(To, Ty, {List->getInits(), List->getNumInits()},
                              List->getInitializedFieldInUnion());
  }
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(Init))
    return initializeFromList(To, Ty, List->getInitExprs(),
                              List->getInitializedFieldInUnion());
  if (const ArrayRef<const Expr *> Extents = unresolvedArguments(Init);
      Extents.size() == 3 && classNameOf(Ty).Name == "dim3")
    return initializeFromList(To, Ty, Extents, nullptr);
  if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(Init))
    return copy(To, lower(Loop->getCommonExpr()), Ty, InitializedName);
  if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(Init)) {
    SmallVector<Instruction *> Arguments = {To};
    for (const ParmVarDecl *Declared : Source.parameters()) {
      const Operand Passed = variable(*Declared);
      const QualType PassedType = Declared->getType();
      Arguments.push_back(PassedType->isReferenceType() ||
                                  Types.isAggregate(PassedType)
                              ? Passed.V
                              : load(Passed));
    }
    invoke(*Inherited->getConstructor(), Arguments);
    return;
  }

  const bool InPlace = Init->isPRValue() && !Init->isTypeDependent();
  const auto *Call = dyn_cast<CallExpr>(Init);
  const auto *Choice = dyn_cast<AbstractConditionalOperator>(Init);
  const Operand Result = InPlace && Call     ? lowerCall(*Call, To)
                         : InPlace && Choice ? lowerConditional(*Choice, To)
                                             : lower(Init);
  if (Result.V != To)
    copy(To, Result, Ty, InitializedName);
}

void FunctionLowering::initializeFromList(Instruction *To, QualType Ty,
                                          ArrayRef<const Expr *> Items,
                                          const FieldDecl *UnionField) {
  if (const ArrayType *Array = Context.getAsArrayType(Ty)) {
    const QualType Element = Array->getElementType();
    const int64_t Stride = Types.sizeOf(Element);
    if (static_cast<int64_t>(Items.size()) * Stride < Types.sizeOf(Ty))
      zero(To, Ty);
    for (const auto &[Index, Item] : llvm::enumerate(Items)) {
      Instruction *Address =
          Index < MaxListItems
              ? B.offset(To, Index * Stride)
              : B.index(To, B.unknown(LongType, Scope::Grid, {}), Stride);
      if (Item)
        initialize(place(Address, Element, InitializedName), Element, Item);
    }
    return;
  }

  const CXXRecordDecl &Class = *Ty->getAsCXXRecordDecl();
  for (const CXXBaseSpecifier &Base : Class.bases()) {
    if (Items.empty())
      break;
    const int64_t Offset =
        Types.offsetOfBase(Class, *Base.getType()->getAsCXXRecordDecl());
    initialize(place(B.offset(To, Offset), Base.getType()), Base.getType(),
               Items.consume_front());
  }
  for (const FieldDecl *Member : Class.fields()) {
    if (Items.empty() || Member->isUnnamedBitField() ||
        (UnionField && Member != UnionField))
      continue;
    const Expr *Item = Items.consume_front();
    if (!Item)
      continue;
    const llvm::SaveAndRestore Object(
        Initializing, isa<CXXDefaultInitExpr>(Item) ? To : Initializing);
    initialize(Member->getType()->isReferenceType()
                   ? Operand::ofAddress(B.offset(To, Types.offsetOf(*Member)),
                                        PointerType)
                   : field(place(To, Ty), *Member),
               Member->getType(), Item);
  }
}

static void collectNames(const Stmt *S, llvm::SetVector<const VarDecl *> &Out) {
  if (!S)
    return;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(S))
    if (const auto *Variable = dyn_cast<VarDecl>(Reference->getDecl()))
      Out.insert(Variable);
  for (const Stmt *Child : S->children())
    collectNames(Child, Out);
}

void FunctionLowering::initializeClosure(Instruction *To,
                                         const LambdaExpr &Lambda) {
  if (Types.isKnown(Lambda.getType())) {
    for (const auto &[Field, Init] :
         llvm::zip(Lambda.getLambdaClass()->fields(), Lambda.capture_inits()))
      if (Init)
        initialize(Operand::ofAddress(B.offset(To, Types.offsetOf(*Field)),
                                      Types.typeOf(Field->getType())),
                   Field->getType(), Init);
    return;
  }

  // In a template Clang has not worked out the captures yet. Take the address
  // of each outer variable that the body names.
  const auto Capture = [&](StringRef Name, Instruction *Address) {
    store(Operand::ofAddress(B.offset(To, Types.slotOf(Name)), PointerType),
          Address);
  };
  llvm::SetVector<const VarDecl *> Named;
  collectNames(Lambda.getBody(), Named);
  for (const VarDecl *Variable : Named) {
    if (Variable->isInitCapture() && !Locals.count(Variable) &&
        Variable->getDeclContext() == Lambda.getCallOperator())
      lowerDeclaration(*Variable);
    else if (!Variable->hasLocalStorage() ||
             Lambda.getCallOperator()->Encloses(Variable->getDeclContext()))
      continue;
    Capture(identifierOf(*Variable), materialize(variable(*Variable)));
  }
  if (Self)
    Capture("this", thisPointer());
}

void FunctionLowering::initializeConstant(Instruction *To, QualType Ty,
                                          const APValue &Value) {
  const Operand Place = place(To, Ty);
  if (Value.isInt() && Place.Ty.isInteger()) {
    store(Place,
          B.constant(Place.Ty, Value.getInt().extOrTrunc(64).getSExtValue()));
  } else if (Value.isArray()) {
    const QualType Element = Context.getAsArrayType(Ty)->getElementType();
    for (unsigned I = 0; I < Value.getArraySize(); ++I)
      initializeConstant(B.offset(To, I * Types.sizeOf(Element)), Element,
                         I < Value.getArrayInitializedElts()
                             ? Value.getArrayInitializedElt(I)
                             : Value.getArrayFiller());
  } else if (Value.isStruct()) {
    for (const FieldDecl *Member : Ty->getAsRecordDecl()->fields())
      if (!Member->isBitField())
        initializeConstant(B.offset(To, Types.offsetOf(*Member)),
                           Member->getType(),
                           Value.getStructField(Member->getFieldIndex()));
  } else if (const auto *F =
                 Value.isLValue()
                     ? dyn_cast_if_present<FunctionDecl>(
                           Value.getLValueBase().dyn_cast<const ValueDecl *>())
                     : nullptr) {
    store(Place, functionAddress(*F));
  } else {
    store(Place, B.unknown(Place.Ty, Scope::Grid, {}));
  }
}

void FunctionLowering::construct(Instruction *To,
                                 const CXXConstructExpr &Construct) {
  const CXXConstructorDecl &Constructor = *Construct.getConstructor();
  const QualType Ty = Construct.getType();
  const ClassName Class = classNameOf(Ty);
  if (Construct.requiresZeroInitialization())
    zero(To, Ty);
  if (Constructor.isCopyOrMoveConstructor() && Constructor.isTrivial())
    return copy(To, lower(Construct.getArg(0)), Ty, InitializedName);
  if (Constructor.isTrivial())
    return;
  // Every launch has two of these, so they are spared a call.
  if (Class.Name == "dim3" && Construct.getNumArgs() == 3) {
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      store(Operand::ofAddress(B.offset(To, Axis * UIntType.Size), UIntType),
            value(Construct.getArg(Axis)));
    return;
  }
  if (Class.Name == "dim3" && Construct.getNumArgs() == 1)
    return copy(To, lower(Construct.getArg(0)), Ty, InitializedName);

  CallSite Site;
  Site.Written = &Construct;
  Site.Callee = &Constructor;
  Site.ReceiverType = Context.getBaseElementType(Ty);
  Site.Name = classNameOf(Site.ReceiverType).Name;
  Site.ResultType = Site.ReceiverType;
  // One constructor call stands for those of all elements.
  Site.Destination = Ty->isArrayType()
                         ? B.index(To, B.unknown(LongType, Scope::Grid, {}),
                                   Types.sizeOf(Site.ReceiverType))
                         : To;
  llvm::append_range(Site.Arguments, Construct.arguments());
  emitCall(Site);
}

void FunctionLowering::copy(Instruction *To, const Operand &From, QualType Ty,
                            StringRef Name) {
  if (!From.IsAddress || From.IsPart || From.Ty.Size < Types.sizeOf(Ty))
    return store(place(To, Ty, Name), load(From));
  for (const TypeLayout::Scalar &Piece : Types.scalarsOf(Ty)) {
    Operand Source = From;
    Source.V = B.offset(From.V, Piece.Offset);
    Source.Ty = Piece.Ty;
    Operand Target = Operand::ofAddress(B.offset(To, Piece.Offset), Piece.Ty);
    Target.Name = Name;
    store(Target, load(Source));
  }
}

void FunctionLowering::zero(Instruction *To, QualType Ty) {
  for (const TypeLayout::Scalar &Piece : Types.scalarsOf(Ty))
    store(Operand::ofAddress(B.offset(To, Piece.Offset), Piece.Ty),
          B.constant(Piece.Ty, 0));
}

void FunctionLowering::destroy(Instruction *Address, QualType Ty) {
  if (!Types.isKnown(Ty) || groupKindOf(Ty))
    return;
  const CXXRecordDecl *Class =
      Context.getBaseElementType(Ty)->getAsCXXRecordDecl();
  const CXXDestructorDecl *Destructor =
      Class ? Class->getDestructor() : nullptr;
  // The destructors of the toolkit and the standard library hold no barrier.
  if (Destructor && !Destructor->isTrivial() &&
      !Mod.function(*Destructor).InSystemHeader)
    invoke(*Destructor, Address);
}

Operand FunctionLowering::lowerNew(const CXXNewExpr &New) {
  const bool InPlace = New.getNumPlacementArgs() == 1 &&
                       New.getPlacementArg(0)->getType()->isPointerType();
  Instruction *Address = InPlace
                             ? value(New.getPlacementArg(0), PointerType)
                             : B.unknown(PointerType, Scope::Thread, "'new'");
  if (New.getInitializer() && !New.isArray())
    initialize(place(Address, New.getAllocatedType()), New.getAllocatedType(),
               New.getInitializer());
  return Operand::ofValue(Address);
}

Operand FunctionLowering::lowerTemporary(const Expr &E) {
  const QualType Ty = E.getType();
  const Expr *Init = &E;
  const auto *Materialized = dyn_cast<MaterializeTemporaryExpr>(&E);
  if (Materialized)
    Init = Materialized->getSubExpr();
  else if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&E))
    Init = Literal->getInitializer();

  if (Init == &E && !Types.isAggregate(Ty) && !isa<LambdaExpr>(E)) {
    // A scalar or a group, made from at most one value.
    const auto Children = llvm::to_vector(E.children());
    if (Children.size() == 1 && Children.front()) {
      const auto *Only = cast<Expr>(Children.front());
      return groupKindOf(Ty) ? Operand::ofValue(lowerGroup(*this, *Only))
                             : lower(Only);
    }
    return Children.empty() && Types.typeOf(Ty).Size != 0
               ? Operand::ofValue(B.constant(Types.typeOf(Ty), 0))
               : lowerOther(&E);
  }

  const Object &Memory = B.declare(Types.sizeOf(Ty));
  const Operand Place = place(B.addressOf(Memory), Ty);
  initialize(Place, Ty, Init);
  if (!Ty->isDependentType() && Ty.isDestructedType())
    (Materialized && Materialized->getExtendingDecl() ? ExtendedCleanups
                                                      : Cleanups)
        .push_back({&Memory, Ty, {}});
  return Place;
}

} // namespace synclint
