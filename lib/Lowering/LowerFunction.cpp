//===- LowerFunction.cpp - Parameters, prologue and epilogue --------------===//

#include "Lowering/Forwarding.h"
#include "Lowering/FunctionLowering.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace synclint {

FunctionLowering::FunctionLowering(ASTModule &Mod, Function &Lowered)
    : Emitter(Mod.Context, Mod.Types, Lowered.Code, Mod.WarpSize,
              !Mod.declOf(Lowered).hasAttr<CUDADeviceAttr>() &&
                  !Lowered.IsKernel),
      Mod(Mod), Lowered(Lowered), Source(Mod.declOf(Lowered)) {}

void FunctionLowering::run() {
  B.Span = Mod.span(Source.getLocation());
  Lowered.IsDependent = Source.isDependentContext();
  Lowered.ErrorLoc = Mod.span(Mod.firstErrorIn(Source.getSourceRange()));
  if (Source.isInvalidDecl())
    markBroken(Source.getLocation());
  readAttributes();
  bindParameters();
  if (Lowered.IsDependent && !IsHost)
    assumeTemplateFacts();

  ReturnTarget = {B.createBlock(), 0};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Source))
    constructMembers(*Constructor);
  lowerScoped(Source.getBody());
  B.start(ReturnTarget.Target);

  B.Span = Mod.span(Source.getEndLoc());
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Source))
    destroyMembers(*Destructor);
  if (ResultPlace.V && !Types.isAggregate(Source.getReturnType()))
    B.terminate(Opcode::Return, load(ResultPlace));
  else
    B.terminate(Opcode::Return);
  B.finish(/*KeepReturns=*/Lowered.IsKernel);
  if (Labels.empty() && Undeclared.empty())
    forwardSimpleLocals(Lowered.Code);
}

void FunctionLowering::markBroken(SourceLocation Loc) {
  if (!Lowered.ErrorLoc.isValid())
    Lowered.ErrorLoc = Mod.span(Loc.isValid() ? Loc : Source.getLocation());
}

void FunctionLowering::readAttributes() {
  const auto Number = [&](const Expr *E) -> std::optional<unsigned> {
    Expr::EvalResult Value;
    if (!E || E->isValueDependent() || !E->EvaluateAsInt(Value, Context) ||
        !Value.Val.getInt().isStrictlyPositive())
      return std::nullopt;
    return Value.Val.getInt().getLimitedValue(UINT32_MAX);
  };
  if (const auto *Bounds = Source.getAttr<CUDALaunchBoundsAttr>())
    Lowered.MaxThreads = Number(Bounds->getMaxThreads());
  if (const auto *Bounds = Source.getAttr<AMDGPUFlatWorkGroupSizeAttr>())
    Lowered.MaxThreads = Number(Bounds->getMax());
  const auto Shape = [&](ArrayRef<const Expr *> Axes)
      -> std::optional<std::array<unsigned, 3>> {
    std::array<unsigned, 3> Extents = {1, 1, 1};
    for (const auto &[Extent, Axis] : llvm::zip(Extents, Axes))
      if (Axis && (Extent = Number(Axis).value_or(0)) == 0)
        return std::nullopt;
    return Extents;
  };
  if (const auto *Cluster = Source.getAttr<CUDAClusterDimsAttr>())
    Lowered.ClusterShape =
        Shape({Cluster->getX(), Cluster->getY(), Cluster->getZ()});
  // Clang has no __block_size__, so the prelude spells it as an annotation.
  for (const auto *Note : Source.specific_attrs<AnnotateAttr>())
    if (Note->getAnnotation() == "block_size" && Note->args_size() > 0)
      Lowered.BlockShape = Shape(SmallVector<const Expr *>(Note->args()));
}

Instruction *FunctionLowering::addParameter(StringRef Name, QualType Ty,
                                            bool ByAddress) {
  Parameter &Added = Lowered.Parameters.emplace_back();
  Added.Name = Name;
  Added.Ty = ByAddress ? PointerType : Types.typeOf(Ty);
  if (ByAddress)
    Added.ObjectSize = std::max<int64_t>(Types.sizeOf(Ty), 1);
  if (ByAddress && Lowered.IsKernel)
    for (const TypeLayout::Scalar &Member : Types.scalarsOf(Ty))
      if (Member.Field && !Member.Field->getType()->isArrayType() &&
          declaresSameEntity(Member.Field->getParent(), Ty->getAsRecordDecl()))
        Added.Fields.emplace_back(Member.Offset, identifierOf(*Member.Field));
  Instruction *Param = B.emit(Opcode::Param, Added.Ty)
                           ->setParameter(Lowered.Parameters.size() - 1);
  Param->Name = Name;
  return Param;
}

void FunctionLowering::bindParameters() {
  const QualType Result = Source.getReturnType();
  if (Types.isAggregate(Result))
    ResultPlace = place(addParameter({}, Result, true), Result);
  else if (!Result->isVoidType())
    ResultPlace = Operand::ofAddress(temporary(Result), Types.typeOf(Result));

  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Source);
      Method && Method->isImplicitObjectMemberFunction())
    Self = addParameter("this",
                        Context.getCanonicalTagType(Method->getParent()), true);

  for (const ParmVarDecl *Declared : Source.parameters()) {
    const auto Here = at(Declared->getLocation());
    const QualType Ty = Declared->getType();
    const StringRef Name = identifierOf(*Declared);
    if (Types.isAggregate(Ty)) {
      PassedByAddress[Declared] = addParameter(Name, Ty, true);
      continue;
    }
    Instruction *Param =
        addParameter(Name, Ty.getNonReferenceType(), Ty->isReferenceType());
    const Object &Memory = B.declare(Types.sizeOf(Ty), Name);
    Locals[Declared] = &Memory;
    Operand Slot = Operand::ofAddress(B.addressOf(Memory), Param->Ty);
    Slot.Name = Name;
    store(Slot, Param);
    Lowered.Parameters.back().IsCoalescedGroup =
        groupKindOf(Ty) == GroupKind::Coalesced;
  }
}

void FunctionLowering::constructMembers(const CXXConstructorDecl &Constructor) {
  const CXXRecordDecl &Class = *Constructor.getParent();
  const QualType ClassType = Context.getCanonicalTagType(&Class);
  for (const CXXCtorInitializer *Init : Constructor.inits()) {
    const auto Here = at(Init->getSourceRange());
    const size_t Depth = Cleanups.size();
    if (Init->isAnyMemberInitializer()) {
      Instruction *Address = Self;
      if (const IndirectFieldDecl *Path = Init->getIndirectMember())
        for (const NamedDecl *Step : Path->chain().drop_back())
          Address = B.offset(Address, Types.offsetOf(*cast<FieldDecl>(Step)));
      const FieldDecl &Member = *Init->getAnyMember();
      Operand To =
          Member.getType()->isReferenceType()
              ? Operand::ofAddress(B.offset(Address, Types.offsetOf(Member)),
                                   PointerType)
              : field(place(Address, ClassType), Member);
      initialize(To, Member.getType(), Init->getInit());
    } else if (Init->isDelegatingInitializer()) {
      initialize(place(Self, ClassType), ClassType, Init->getInit());
    } else if (const CXXRecordDecl *Base =
                   Init->getBaseClass()->getAsCXXRecordDecl()) {
      const QualType Ty(Init->getBaseClass(), 0);
      initialize(place(B.offset(Self, Types.offsetOfBase(Class, *Base)), Ty),
                 Ty, Init->getInit());
    } else {
      lower(Init->getInit());
    }
    closeScope(Depth, Init->getRParenLoc());
  }

  if (!Types.isKnown(ClassType) || !Class.isPolymorphic())
    return;
  const auto SetTag = [&](const CXXRecordDecl *Part) {
    if (Part->isPolymorphic())
      store(Operand::ofAddress(B.offset(Self, Types.offsetOfBase(Class, *Part)),
                               PointerType),
            B.constant(PointerType, Mod.classTag(Class)));
    return true;
  };
  SetTag(&Class);
  Class.forallBases(SetTag);
}

void FunctionLowering::destroyMembers(const CXXDestructorDecl &Destructor) {
  const CXXRecordDecl &Class = *Destructor.getParent();
  if (Class.isUnion() || !Types.isKnown(Context.getCanonicalTagType(&Class)))
    return;
  const SmallVector<const FieldDecl *> Members(Class.fields());
  for (const FieldDecl *Member : llvm::reverse(Members))
    if (Member->getType().isDestructedType())
      destroy(B.offset(Self, Types.offsetOf(*Member)), Member->getType());
  for (const CXXBaseSpecifier &Base : llvm::reverse(Class.bases()))
    destroy(B.offset(Self, Types.offsetOfBase(
                               Class, *Base.getType()->getAsCXXRecordDecl())),
            Base.getType());
}

} // namespace synclint
