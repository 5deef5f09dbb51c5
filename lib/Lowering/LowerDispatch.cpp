//===- LowerDispatch.cpp - Indirect and virtual calls ---------------------===//
//
// Such a call becomes a chain of tests and direct calls, one for each function
// of the translation unit that it could reach.
//
//===----------------------------------------------------------------------===//

#include "Lowering/FunctionLowering.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace synclint {

/// Ignores noexcept and the qualifiers of methods.
static bool haveSameSignature(ASTContext &Context, QualType A, QualType B) {
  const auto Plain = [&](QualType Ty) {
    const auto &Signature = *Ty->castAs<FunctionProtoType>();
    return Context.getFunctionType(Signature.getReturnType(),
                                   Signature.getParamTypes(), {});
  };
  return Context.hasSameType(Plain(A), Plain(B));
}

/// Whether \p Pointer is a constant that only a template's arguments will tell.
static bool isConstantOfTemplate(const Expr &Pointer) {
  const Decl *Named = Pointer.getReferencedDeclOfCallee();
  const auto *Variable = dyn_cast_if_present<VarDecl>(Named);
  return Pointer.isValueDependent() &&
         (isa_and_present<NonTypeTemplateParmDecl>(Named) ||
          (Variable && Variable->isConstexpr()));
}

Operand FunctionLowering::dispatch(const CallSite &Site, Instruction *Selector,
                                   ArrayRef<Instruction *> Arguments,
                                   ArrayRef<CallTarget> Targets) {
  const Type Ty = Site.ReturnsReference ? PointerType
                  : Site.Destination    ? VoidType
                                        : Types.typeOf(Site.ResultType);
  const Operand Result =
      Operand::ofAddress(B.addressOf(B.declare(Ty.Size)), Ty);
  Block *After = B.createBlock();
  for (const CallTarget &Target : Targets) {
    Block *Taken = B.createBlock(), *Next = B.createBlock();
    if (&Target != &Targets.back()) {
      Instruction *Matches = B.constant(BoolType, 0);
      for (const int64_t Key : Target.Keys)
        Matches =
            B.binary(Opcode::Or, Matches, B.binary(Opcode::Eq, Selector, Key));
      B.branch(Matches, Taken, Next, Flag::Dispatch);
    }
    B.start(Taken);
    SmallVector<Instruction *> Passed(Arguments);
    if (Target.SelfOffset != 0)
      Passed.front() = B.offset(Passed.front(), Target.SelfOffset);
    if (isLambdaCallOperator(Target.Callee))
      Passed.insert(Passed.begin(), B.constant(PointerType, 0));
    store(Result, invoke(*Target.Callee, Passed, Site.Destination));
    B.jump(After);
    B.start(Next);
  }
  B.start(After);
  if (Ty.Class == Type::Void)
    return resultOf(Site, B.emit(Opcode::Undef, VoidType));
  return resultOf(Site, load(Result));
}

Operand FunctionLowering::callIndirect(const CallSite &Site,
                                       const Expr &Pointer) {
  SmallVector<Instruction *> Arguments;
  QualType Signature = Pointer.getType()->getPointeeType();
  Instruction *Selector = nullptr;
  const auto *Bound = dyn_cast<BinaryOperator>(Pointer.IgnoreParens());
  if (Bound && Bound->isPtrMemOp()) {
    Arguments.push_back(Bound->getOpcode() == BO_PtrMemI
                            ? value(Bound->getLHS())
                            : address(Bound->getLHS()));
    Signature = Bound->getRHS()->getType()->getPointeeType();
    Selector = value(Bound->getRHS(), PointerType);
  } else if (Signature.isNull() || isConstantOfTemplate(Pointer)) {
    return callWithoutBody(Site, {});
  } else {
    Selector = value(&Pointer);
  }

  const FunctionDecl *Known = Selector->Op == Opcode::Const && Selector->Callee
                                  ? &Mod.declOf(*Selector->Callee)
                                  : nullptr;
  SmallVector<CallTarget> Targets;
  for (const FunctionDecl *F :
       Known ? ArrayRef(Known) : Mod.Index.addressTaken())
    if (!IsHost && F->hasAttr<CUDADeviceAttr>() && !F->isDependentContext() &&
        (hasSelf(*F) && !isLambdaCallOperator(F)) == !Arguments.empty() &&
        haveSameSignature(Context, F->getType(), Signature))
      Targets.push_back({F, {Mod.function(*F).Address}, 0});
  if (Targets.empty())
    return callWithoutBody(Site, "a function pointer", Selector, Flag::Hidden);
  llvm::append_range(Arguments, lowerArguments(Site, nullptr));
  return dispatch(Site, Selector, Arguments, Targets);
}

Operand FunctionLowering::callVirtual(const CallSite &Site) {
  const auto &Method = *cast<CXXMethodDecl>(Site.Callee);
  const CXXRecordDecl &Base = *Method.getParent();
  const CXXRecordDecl *Static = Site.ReceiverType->getAsCXXRecordDecl();
  SmallVector<CallTarget> Targets;
  for (const CXXRecordDecl *Class : Mod.Index.polymorphicClasses()) {
    if (!Static || Class->isAbstract() ||
        !(declaresSameEntity(Class, Static) || Class->isDerivedFrom(Static)))
      continue;
    const CXXMethodDecl *Overrider =
        Method.getCorrespondingMethodInClass(Class);
    if (!Overrider)
      continue;
    auto *Target = llvm::find_if(
        Targets, [&](const CallTarget &T) { return T.Callee == Overrider; });
    if (Target == Targets.end())
      Target = &Targets.emplace_back(CallTarget{
          Overrider, {}, -Types.offsetOfBase(*Overrider->getParent(), Base)});
    Target->Keys.push_back(Mod.classTag(*Class));
  }
  if (Targets.empty())
    Targets.push_back({&Method, {}, 0});
  const SmallVector<Instruction *> Arguments = lowerArguments(Site, &Method);
  Operand Tag = Operand::ofAddress(Arguments.front(), PointerType);
  return dispatch(Site, load(Tag), Arguments, Targets);
}

} // namespace synclint
