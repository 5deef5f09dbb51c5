//===- LowerLValue.cpp - Variables, members and elements ------------------===//

#include "Lowering/FunctionLowering.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace synclint {

Instruction *FunctionLowering::load(const Operand &From) {
  Instruction *V = From.V;
  if (From.IsAddress) {
    V = B.emit(Opcode::Load, From.Ty, From.V);
    V->Name = From.Name;
    if (From.IsVolatile)
      V->set(Flag::Volatile);
  }
  if (From.IsPart)
    V = B.opaque(V->Ty, V);
  if (From.IsAddress && From.Assumed) {
    const auto Here = at(From.AssumedAt);
    V = B.emit(Opcode::Assumed, V->Ty, V)->setScope(*From.Assumed);
    V->Name = From.Name;
  }
  return V;
}

void FunctionLowering::store(const Operand &To, Instruction *V) {
  if (!To.IsAddress || To.Ty.Size == 0)
    return;
  V = To.IsPart ? B.opaque(To.Ty, {load(To), V}) : B.convert(V, To.Ty);
  Instruction *Store = B.emit(Opcode::Store, To.Ty, {To.V, V});
  Store->Name = To.Name;
  Store->set(Flag::Assigns);
}

Instruction *FunctionLowering::temporary(QualType Ty) {
  return B.addressOf(B.declare(Types.sizeOf(Ty)));
}

Instruction *FunctionLowering::materialize(const Operand &From) {
  if (From.IsAddress)
    return From.V;
  Instruction *Address = B.addressOf(B.declare(From.Ty.Size));
  store(Operand::ofAddress(Address, From.Ty), From.V);
  return Address;
}

Operand FunctionLowering::place(Instruction *Address, QualType Ty,
                                StringRef Name) {
  // A function has no contents to load, and stands for its address.
  if (!Ty.isNull() && Ty->isFunctionType())
    return Operand::ofValue(Address);
  Operand Place =
      Operand::ofAddress(B.convert(Address, PointerType), Types.typeOf(Ty));
  Place.Name = Name;
  Place.IsVolatile = !Ty.isNull() && Ty.isVolatileQualified();
  return Place;
}

Operand FunctionLowering::dereference(const Expr *Pointer, QualType Ty) {
  Instruction *Address = value(Pointer);
  return place(Address, Ty, Address->Op == Opcode::Load ? Address->Name : "");
}

void FunctionLowering::applyComment(Operand &Place, const Decl &D) {
  if (const auto Uniform = Mod.Comments.uniformScope(D)) {
    Place.Assumed = Uniform;
    Place.AssumedAt = D.getLocation();
  }
}

Operand FunctionLowering::builtinVector(Register Base) {
  Instruction *Vector = B.addressOf(B.declare(3 * UIntType.Size));
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    store(Operand::ofAddress(B.offset(Vector, Axis * UIntType.Size), UIntType),
          B.read(onAxis(Base, Axis)));
  return Operand::ofAddress(Vector, {Type::Opaque, 3 * UIntType.Size});
}

static unsigned axisNamed(StringRef Name) {
  return Name == "z" ? 2 : Name == "y" ? 1 : 0;
}

Operand FunctionLowering::lowerProperty(const MSPropertyRefExpr &Property) {
  const auto Base = builtinVariable(*Property.getBaseExpr());
  if (!Base)
    return lowerOther(&Property);
  return Operand::ofValue(B.read(
      onAxis(*Base, axisNamed(identifierOf(*Property.getPropertyDecl())))));
}

Instruction *FunctionLowering::functionAddress(const FunctionDecl &F) {
  Instruction *Address = B.constant(PointerType, Mod.function(F).Address);
  Address->Callee = &Mod.function(F);
  return Address;
}

Operand FunctionLowering::lowerName(const DeclRefExpr &Reference) {
  const ValueDecl &D = *Reference.getDecl();
  if (const auto *F = dyn_cast<FunctionDecl>(&D))
    return Operand::ofValue(functionAddress(*F));
  if (const auto Base = builtinVariable(Reference); Base && !Locals.count(&D))
    return builtinVector(*Base);
  if (D.isInvalidDecl())
    return hiddenValue(Reference);

  const auto *Variable = dyn_cast<VarDecl>(&D);
  const bool IsConstant =
      Variable && Variable->mightBeUsableInConstantExpressions(Context);
  if ((IsConstant && Reference.isNonOdrUse()) || isa<EnumConstantDecl>(D) ||
      (IsConstant && Reference.isTypeDependent()))
    if (Instruction *Known = tryConstant(&Reference))
      return Operand::ofValue(Known);

  // A constant that waits for template arguments.
  const Expr *Init = nullptr;
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&D))
    Init = Enumerator->getInitExpr();
  else if (IsConstant && Reference.isValueDependent() && !Locals.count(&D))
    Init = Variable->getAnyInitializer();
  if (Init && !Init->containsErrors() && !Types.isAggregate(D.getType()) &&
      Expanding.insert(&D).second) {
    Instruction *V = value(Init);
    Expanding.erase(&D);
    return Operand::ofValue(V);
  }
  if (const auto *Parameter = dyn_cast<NonTypeTemplateParmDecl>(&D))
    if (const auto Known = Mod.templateArgument(Lowered, *Parameter);
        Known && Types.typeOf(D.getType()).isInteger())
      return Operand::ofValue(B.constant(Types.typeOf(D.getType()), *Known));
  if (isa<NonTypeTemplateParmDecl, EnumConstantDecl>(D)) {
    const Type Ty = Types.typeOf(D.getType());
    Instruction *Symbol =
        B.emit(Opcode::Symbolic, Ty.isInteger() ? Ty : IntType);
    Symbol->Name = identifierOf(D);
    return Operand::ofValue(Symbol);
  }
  return variable(D);
}

Operand FunctionLowering::variable(const ValueDecl &D) {
  const QualType Ty = D.getType();
  const StringRef Name = identifierOf(D);
  const auto *Variable = dyn_cast<VarDecl>(&D);
  const auto *Binding = dyn_cast<BindingDecl>(&D);
  Operand Place;
  if (Instruction *Address = PassedByAddress.lookup(&D)) {
    Place = place(Address, Ty, Name);
  } else if (const Object *Memory = Locals.lookup(&D)) {
    Place = Operand::ofAddress(B.addressOf(*Memory), Types.typeOf(Ty));
    Place.Name = Name;
    if (Ty->isReferenceType())
      Place = place(load(Place), Ty.getNonReferenceType(), Name);
  } else if (const auto Capture = captured(&D)) {
    Place = *Capture;
  } else if (Binding) {
    Place = Binding->getBinding() ? lower(Binding->getBinding())
                                  : variable(*Binding->getDecomposedDecl());
    Place.IsPart |= !Binding->getBinding();
    Place.Name = Name;
  } else if (!Variable) {
    Place = place(B.addressOf(Mod.object(D)), Ty, Name);
  } else if (!Variable->hasLocalStorage() || D.hasAttr<CUDASharedAttr>() ||
             (Variable->isConstexpr() && Variable->hasInit())) {
    Place = globalVariable(*Variable);
  } else {
    // Its declaration was lost to an error, or has no initializer to lower.
    const Object *&Late = Undeclared[&D];
    if (!Late)
      Late = &B.declare(Types.sizeOf(Ty.getNonReferenceType()), Name);
    Place = place(B.addressOf(*Late), Ty.getNonReferenceType(), Name);
  }
  applyComment(Place, D);

  // A statement that did not parse may have changed any variable.
  if (IsHost && Lowered.ErrorLoc.isValid() && !Ty.isConstQualified() &&
      Place.Ty.Class != Type::Pointer &&
      !(Ty->getAsCXXRecordDecl() && Ty->getAsCXXRecordDecl()->isLambda()))
    store(Place, B.unknown(Place.Ty, Scope::Grid, Name));
  return Place;
}

Operand FunctionLowering::globalVariable(const VarDecl &D) {
  const QualType Ty = D.getType();
  const StringRef Name = identifierOf(D);
  if (Name == "warpSize" && Ty->isIntegerType() && D.isFileVarDecl())
    return Operand::ofValue(B.constant(Types.typeOf(Ty), Mod.WarpSize));

  // A small constant is copied, so that its members can be folded.
  constexpr int64_t MaxCopiedBytes = 64;
  const VarDecl *Definition = nullptr;
  const Expr *Init = D.getAnyInitializer(Definition);
  if (Init && Ty.isConstant(Context) && Types.isKnown(Ty) &&
      !Ty.isVolatileQualified() && !Init->isValueDependent() &&
      Types.sizeOf(Ty) <= MaxCopiedBytes)
    if (const APValue *Value = Definition->evaluateValue()) {
      Instruction *Copy = temporary(Ty);
      initializeConstant(Copy, Ty, *Value);
      return place(Copy, Ty, Name);
    }

  const Operand Place = place(B.addressOf(Mod.object(D)), Ty, Name);
  return Ty->isReferenceType()
             ? place(load(Place), Ty.getNonReferenceType(), Name)
             : Place;
}

std::optional<Operand> FunctionLowering::captured(const ValueDecl *D) {
  if (!Self || !isLambdaCallOperator(&Source))
    return std::nullopt;
  const CXXRecordDecl &Closure = *cast<CXXMethodDecl>(Source).getParent();
  const QualType ClosureType = Context.getCanonicalTagType(&Closure);
  if (!Types.isKnown(ClosureType)) {
    // See initializeClosure.
    const auto *Variable = dyn_cast_if_present<VarDecl>(D);
    if (D && (!Variable || !Variable->hasLocalStorage() ||
              D->hasAttr<CUDASharedAttr>() || D->getDeclContext() == &Source))
      return std::nullopt;
    const StringRef Name = D ? identifierOf(*D) : "this";
    const Operand Slot =
        Operand::ofAddress(B.offset(Self, Types.slotOf(Name)), PointerType);
    return D ? place(load(Slot), D->getType().getNonReferenceType(), Name)
             : Slot;
  }

  for (const auto &[Capture, Field] :
       llvm::zip(Closure.captures(), Closure.fields())) {
    if (D ? !Capture.capturesVariable() || Capture.getCapturedVar() != D
          : !Capture.capturesThis())
      continue;
    Operand Place = field(place(Self, ClosureType), *Field);
    if (Capture.getCaptureKind() == LCK_StarThis)
      return Operand::ofValue(Place.V);
    Place.Name = D ? identifierOf(*D) : "";
    return Place;
  }
  return std::nullopt;
}

Instruction *FunctionLowering::thisPointer() {
  if (Initializing)
    return Initializing;
  if (const auto Capture = captured(nullptr))
    return load(*Capture);
  return Self ? Self : B.emit(Opcode::Undef, PointerType);
}

Operand FunctionLowering::field(Operand Base, const FieldDecl &Field) {
  const QualType Ty = Field.getType();
  const bool Known =
      Types.isKnown(Context.getCanonicalTagType(Field.getParent()));
  // A slot has no members of its own.
  if (Base.IsPart || (!Known && Base.Ty == TypeLayout::SlotType)) {
    Base.IsPart = true;
    return Base;
  }
  const bool Bounded = Ty->isConstantArrayType() && Types.sizeOf(Ty) > 0;
  Operand Place =
      place(B.offset(materialize(Base), Types.offsetOf(Field),
                     !Known && Ty->isArrayType() ? TypeLayout::SlotType.Size
                     : Bounded                   ? Types.sizeOf(Ty)
                                                 : 0),
            Ty, identifierOf(Field));
  if (Ty->isReferenceType())
    Place = place(load(Place), Ty.getNonReferenceType(), Place.Name);
  else if (!Known && Place.Ty.Size > TypeLayout::SlotType.Size)
    Place.Ty = TypeLayout::SlotType;
  if (Field.isBitField() && Known) {
    const uint64_t FirstBit = Context.getFieldOffset(&Field) % 8;
    Place.Ty = {Type::Opaque, static_cast<uint32_t>(llvm::divideCeil(
                                  FirstBit + Field.getBitWidthValue(), 8))};
    Place.IsPart = true;
  }
  Place.IsVolatile |= Base.IsVolatile;
  Place.Assumed = Base.Assumed;
  Place.AssumedAt = Base.AssumedAt;
  applyComment(Place, Field);
  return Place;
}

Operand FunctionLowering::lowerMember(const MemberExpr &Member) {
  const ValueDecl &D = *Member.getMemberDecl();
  const Expr *Base = Member.getBase();
  if (const auto Vector = builtinVariable(*Base); Vector && isa<FieldDecl>(D))
    return Operand::ofValue(
        B.read(onAxis(*Vector, axisNamed(identifierOf(D)))));
  if (const auto *Field = dyn_cast<FieldDecl>(&D))
    return field(Member.isArrow()
                     ? dereference(Base, Base->getType()->getPointeeType())
                     : lower(Base),
                 *Field);
  if (Instruction *Known = tryConstant(&Member))
    return Operand::ofValue(Known);
  return isa<VarDecl>(D) ? variable(D) : lowerOther(&Member);
}

Operand FunctionLowering::dependentMember(const Expr *Base, bool IsArrow,
                                          StringRef Name) {
  Operand Place = !Base     ? place(thisPointer(), Context.DependentTy)
                  : IsArrow ? dereference(Base, Context.DependentTy)
                            : lower(Base);
  if (!Place.IsAddress || Place.Ty != Types.typeOf(Context.DependentTy)) {
    Place.IsPart = true;
  } else {
    Place.V = B.offset(Place.V, Types.slotOf(Name));
    Place.Ty = TypeLayout::SlotType;
  }
  Place.Name = Name;
  return Place;
}

Operand FunctionLowering::lowerSubscript(const ArraySubscriptExpr &Subscript) {
  const Expr *Base = Subscript.getLHS(), *Index = Subscript.getRHS();
  if (Index->getType()->isPointerType())
    std::swap(Base, Index);
  const QualType BaseType = Base->getType();
  Operand Array = lower(Base);
  Instruction *Position = value(Index);
  if (!BaseType->isPointerType() && !BaseType->isArrayType()) {
    // A vector, or something dependent that may be an array or a pointer.
    // Reading it gives some function of both operands.
    if (!Array.IsAddress)
      return Operand::ofValue(B.opaque(Array.Ty, {Array.V, Position}));
    Array.V = B.index(Array.V, Position, 0);
    Array.IsPart = true;
    return Array;
  }

  const QualType Element =
      BaseType->isPointerType()
          ? BaseType->getPointeeType()
          : Context.getAsArrayType(BaseType)->getElementType();
  Instruction *First =
      BaseType->isArrayType() ? materialize(Array) : load(Array);
  const bool InSlot = BaseType->isArrayType() &&
                      Array.Ty == TypeLayout::SlotType &&
                      !Types.isKnown(BaseType);
  Operand Place =
      place(B.index(First, Position, InSlot ? 0 : Types.sizeOf(Element)),
            Element, First->Op == Opcode::Load ? First->Name : Array.Name);
  if (InSlot) {
    Place.Ty = TypeLayout::SlotType;
    Place.IsPart = true;
  }
  // A comment on a pointer is about the pointer.
  if (!Array.IsAddress || BaseType->isArrayType()) {
    Place.Assumed = Array.Assumed;
    Place.AssumedAt = Array.AssumedAt;
  }
  return Place;
}

} // namespace synclint
