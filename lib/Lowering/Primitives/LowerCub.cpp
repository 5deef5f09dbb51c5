//===- LowerCub.cpp - CUB's collectives -----------------------------------===//

#include "Lowering/Primitives/PrimitiveBuilder.h"
#include "Model/Cub.h"

using namespace clang;

namespace synclint {
namespace {

class CubLowering : public PrimitiveBuilder {
public:
  using PrimitiveBuilder::PrimitiveBuilder;

  Operand callCub(const CallSite &Site, const ClassName &Class);

private:
  void callFunctor(const Expr &Functor);
  std::optional<Operand> lowerReceiver(const CallSite &Site,
                                       const ClassName &Class);
  void touchStorage(const Operand &Storage, Scope Group, unsigned Rank,
                    Opcode Access);
};

} // namespace

static CubCall describeCubCall(const CallSite &Site, const ClassName &Class) {
  CubCall Call;
  Call.Class = Class.Name;
  Call.Method = Site.Name;
  Call.ArgumentCount = Site.Arguments.size();
  Call.HasPrefixCallback =
      Site.Callee && Site.Callee->getNumParams() > 0 &&
      isCubPrefixCallback(identifierOf(*Site.Callee->parameters().back()));
  for (const auto &[Index, Argument] : llvm::enumerate(Class.Arguments)) {
    const bool IsValue = Argument.getKind() == TemplateArgument::Integral;
    if (!IsValue && Argument.getKind() != TemplateArgument::Expression)
      continue;
    const QualType Ty =
        IsValue ? Argument.getIntegralType() : Argument.getAsExpr()->getType();
    const EnumDecl *Algorithms = Ty->getAsEnumDecl();
    if (!Algorithms || !identifierOf(*Algorithms).ends_with("Algorithm")) {
      Call.Numbers.push_back(Class.number(Index));
      continue;
    }
    for (const EnumConstantDecl *Algorithm : Algorithms->enumerators())
      if (Class.number(Index) == Algorithm->getInitVal().getExtValue())
        Call.Algorithm = Algorithm->getName();
  }
  return Call;
}

void CubLowering::callFunctor(const Expr &Functor) {
  Instruction *Address = Code.address(&Functor);
  const CXXRecordDecl *Class = classNameOf(Functor.getType()).Decl;
  if (!Class || !Class->hasDefinition())
    return;
  for (const NamedDecl *Member : Class->getDefinition()->lookup(
           Context.DeclarationNames.getCXXOperatorName(OO_Call))) {
    const FunctionDecl *Operator = Member->getAsFunction();
    if (!Operator || !Code.functionFor(*Operator).HasBody)
      continue;
    SmallVector<Instruction *> Arguments = {Address};
    for (const ParmVarDecl *Declared : Operator->parameters()) {
      const QualType Ty = Declared->getType();
      Instruction *Input =
          B.unknown(Types.typeOf(Ty.getNonReferenceType()),
                    scopeOfLanes(WarpSize), "the collective's result");
      Arguments.push_back(Ty->isReferenceType() || Types.isAggregate(Ty)
                              ? Code.materialize(Operand::ofValue(Input))
                              : Input);
    }
    Code.invoke(*Operator, Arguments);
    return;
  }
}

/// The storage that \p Object was constructed from, if that is in sight.
static const Expr *storageArgument(const Expr *Object) {
  if (const auto *Variable =
          dyn_cast_if_present<VarDecl>(Object->getReferencedDeclOfCallee());
      Variable && Variable->getInit())
    Object = Variable->getInit();
  Object = Object->IgnoreImplicit()->IgnoreParenCasts()->IgnoreImplicit();
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Object))
    return Construct->getNumArgs() == 1 ? Construct->getArg(0) : nullptr;
  if (const auto *Construct = dyn_cast<CXXUnresolvedConstructExpr>(Object))
    return Construct->getNumArgs() == 1 ? Construct->getArg(0) : nullptr;
  const auto *List = dyn_cast<ParenListExpr>(Object);
  return List && List->getNumExprs() == 1 ? List->getExpr(0) : nullptr;
}

static QualType storageType(const CXXRecordDecl &Class, ASTContext &Context) {
  if (!Class.hasDefinition())
    return {};
  for (const NamedDecl *Member :
       Class.getDefinition()->lookup(&Context.Idents.get("TempStorage")))
    if (const auto *Found = dyn_cast<TypeDecl>(Member))
      return Context.getTypeDeclType(Found);
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (const CXXRecordDecl *Parent = Base.getType()->getAsCXXRecordDecl())
      return storageType(*Parent, Context);
  return {};
}

/// Gives the temporary storage. The object starts with its address, which is
/// null where CUB provides the storage.
std::optional<Operand> CubLowering::lowerReceiver(const CallSite &Site,
                                                  const ClassName &Class) {
  if (!Site.Receiver)
    return std::nullopt;
  Instruction *Object = addressOfObject(Site.Receiver);
  const Expr *Argument = storageArgument(Site.Receiver);
  const auto *Named = dyn_cast_if_present<NamedDecl>(
      Argument ? Argument->getReferencedDeclOfCallee() : nullptr);
  // A pattern has run no constructor.
  const bool IsPattern = Site.ReceiverType->isDependentType();
  if (IsPattern ? !Named : Types.sizeOf(Site.ReceiverType) < PointerType.Size)
    return std::nullopt;
  const QualType Ty = storageType(*Class.Decl, Context);
  Operand Storage = Operand::ofAddress(
      IsPattern ? Code.address(Argument)
                : Code.load(Operand::ofAddress(Object, PointerType)),
      {Type::Opaque, Types.isKnown(Ty) ? Types.typeOf(Ty).Size : 1});
  Storage.Name = Named ? identifierOf(*Named) : "";
  return Storage;
}

/// One thread of the group stands for all that read or write the storage.
void CubLowering::touchStorage(const Operand &Storage, Scope Group,
                               unsigned Rank, Opcode Access) {
  Instruction *Own = B.read(Register::LinearId);
  if (Group < Scope::Block)
    Own = B.binary(Opcode::Rem, Own, laneCount(Group));
  Instruction *IsChosen = B.binary(Opcode::Eq, Own, Rank);
  B.emitIf(B.binary(Opcode::And, IsChosen, B.convert(Storage.V, BoolType)),
           [&] {
             if (Access == Opcode::Load)
               Code.load(Storage);
             else
               Code.store(Storage, B.unknown(Storage.Ty, Scope::Thread,
                                             "the collective's data"));
           });
}

Operand CubLowering::callCub(const CallSite &Site, const ClassName &Class) {
  const CubCall Call = describeCubCall(Site, Class);
  const CubCollective Collective = findCubCollective(Call, WarpSize);
  const StringRef Name = Code.save(Class.Name + "::" + Site.Name);
  const std::optional<Operand> Storage = lowerReceiver(Site, Class);
  Instruction *GivenStorage = nullptr;

  SmallVector<Instruction *> Inputs;
  SmallVector<std::pair<Operand, bool>> Outputs;
  SmallVector<Operand> Arrays;
  const Expr *Callback = nullptr;
  for (const auto &[Index, Argument] : llvm::enumerate(Site.Arguments)) {
    const ParmVarDecl *Declared =
        Site.Callee && Index < Site.Callee->getNumParams()
            ? Site.Callee->getParamDecl(Index)
            : nullptr;
    const StringRef Role = Declared ? identifierOf(*Declared) : "";
    if (isCubPrefixCallback(Role)) {
      Callback = Argument;
      continue;
    }
    const Operand Passed = Code.lower(Argument);
    // Only CUB reads its storage, and never before it has written it.
    if (Role.ends_with("storage")) {
      GivenStorage = Code.materialize(Passed);
      continue;
    }
    Inputs.push_back(Code.load(Passed));
    if (isCubInput(Site.Name, Role))
      continue;
    const QualType Ty = Declared && !Declared->isParameterPack()
                            ? Declared->getType()
                            : Argument->getType();
    const QualType Written = Argument->getType();
    if (!Ty->isReferenceType() && Written->isPointerType() &&
        !Written->isFunctionPointerType() &&
        !Written->getPointeeType().isConstQualified())
      Arrays.push_back(Code.place(Inputs.back(), Written->getPointeeType()));
    else if (Ty->isArrayType() && !Ty.isConstant(Context))
      Outputs.emplace_back(Passed, false);
    else if (Ty->isLValueReferenceType() &&
             !Ty->getPointeeType().isConstant(Context))
      Outputs.emplace_back(Passed, isCubAggregate(Role));
  }

  PrimitiveOperands Operands;
  Operands.Group = group(Collective.Group);
  Operands.Name = Name;
  if (const unsigned Width = Collective.OddWidth) {
    // CUB runs one such logical warp in a warp, and hipCUB as many as fit.
    Operands.Mask =
        B.constant(ULongType, llvm::maskTrailingOnes<uint64_t>(Width));
    if (Context.getLangOpts().HIP)
      Operands.Mask = B.binary(
          Opcode::Shl, Operands.Mask,
          B.binary(Opcode::Mul, B.binary(Opcode::Div, laneId(), Width), Width));
  }
  // The writer is in another warp than the reader wherever the group has two.
  // A repeatable collective has one thread for both, which is neither of those
  // if the block is large enough.
  const StorageUse Use = Storage ? Collective.Storage : StorageUse::None;
  const Scope Owner =
      Class.Name.starts_with("Block") ? Scope::Block : Collective.Group;
  const bool IsRepeatable = Use == StorageUse::Repeatable;
  const bool HasThirdWarp =
      !Call.Numbers.empty() && Call.Numbers.front() > 2 * WarpSize;
  const unsigned Writer = Collective.Group < Scope::Block ? 1
                          : IsRepeatable && HasThirdWarp  ? 2 * WarpSize
                                                          : WarpSize;
  if (Use == StorageUse::Exchange || IsRepeatable)
    touchStorage(*Storage, Owner, Writer, Opcode::Store);
  if (Collective.Group != Scope::Thread) {
    Instruction *Sync = emitSync(
        {"", Waits::Group, Yields::Pure, "", Flag::Library | Flag::Unexcused},
        Operands);
    if (Collective.Group < Scope::Block &&
        Collective.Storage == StorageUse::None)
      Sync->set(Flag::Relaxed);
  }
  if (Use != StorageUse::None)
    touchStorage(*Storage, Owner, IsRepeatable ? Writer : 0, Opcode::Load);
  if (Callback)
    B.emitIf(B.binary(Opcode::Lt, B.read(Register::LinearId), WarpSize),
             [&] { callFunctor(*Callback); });

  Inputs.push_back(B.unknown(IntType, Scope::Thread, Code.save(Name + "()")));
  Instruction *Mine = B.opaque(IntType, Inputs);
  // A block of one warp needs no barrier, but still agrees as a block.
  Instruction *Members =
      Class.Name.starts_with("Block") ? group(Scope::Block) : Operands.Group;
  const auto Output = [&](Type Ty, bool Agreed) {
    return Agreed ? B.emit(Opcode::Reduce, Ty,
                           {Members, B.constant(IntType, 0), Mine})
                  : B.opaque(Ty, Mine);
  };
  for (const auto &[Place, Agreed] : Outputs)
    Code.store(Place, Output(Place.Ty, Agreed));
  for (const Operand &Element : Arrays)
    storeAnywhere(Element.V, Element.Ty, Mine);
  if (isa_and_present<CXXConstructorDecl>(Site.Callee) && Site.Destination &&
      Types.sizeOf(Site.ResultType) >= PointerType.Size) {
    Code.store(Operand::ofAddress(Site.Destination, PointerType),
               GivenStorage ? GivenStorage : B.constant(PointerType, 0));
    return Code.place(Site.Destination, Site.ResultType);
  }
  return Code.fillResult(
      Site, Output(Types.typeOf(Site.ResultType), Collective.Broadcasts));
}

Operand lowerCub(Emitter &Code, const CallSite &Site, const ClassName &Class) {
  return CubLowering(Code).callCub(Site, Class);
}

} // namespace synclint
