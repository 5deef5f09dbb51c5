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
};

} // namespace

static CubCall describeCubCall(const CallSite &Site, const ClassName &Class) {
  CubCall Call;
  Call.Class = Class.Name;
  Call.Method = Site.Name;
  Call.ArgumentCount = Site.Arguments.size();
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

Operand CubLowering::callCub(const CallSite &Site, const ClassName &Class) {
  const CubCollective Collective =
      findCubCollective(describeCubCall(Site, Class), WarpSize);
  const StringRef Name = Code.save(Class.Name + "::" + Site.Name);
  if (Site.Receiver)
    Code.lower(Site.Receiver);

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
    if (Role.ends_with("storage"))
      continue;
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
  if (Collective.Group != Scope::Thread)
    emitSync(
        {"", Waits::Group, Yields::Pure, "", Flag::Library | Flag::Unexcused},
        Operands);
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
  return Code.fillResult(
      Site, Output(Types.typeOf(Site.ResultType), Collective.Broadcasts));
}

Operand lowerCub(Emitter &Code, const CallSite &Site, const ClassName &Class) {
  return CubLowering(Code).callCub(Site, Class);
}

} // namespace synclint
