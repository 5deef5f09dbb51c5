//===- LowerPattern.cpp - What holds in all instantiations ----------------===//

#include "Lowering/FunctionLowering.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace synclint {

/// Whether \p S names an object whose value is not a constant. A constant
/// expression can do so for the sake of its type, as in `size(tensor)`.
static bool namesVariable(const Stmt *S, const ASTContext &Context) {
  if (!S || isa<UnaryExprOrTypeTraitExpr, LambdaExpr>(S))
    return false;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(S)) {
    const auto *Variable = dyn_cast<VarDecl>(Reference->getDecl());
    return isa<BindingDecl>(Reference->getDecl()) ||
           (Variable && !Variable->isConstexpr() &&
            (isa<ParmVarDecl>(Variable) ||
             Variable->getType()->isReferenceType() ||
             !Variable->mightBeUsableInConstantExpressions(Context)));
  }
  return isa<CXXThisExpr>(S) ||
         llvm::any_of(S->children(), [&](const Stmt *Child) {
           return namesVariable(Child, Context);
         });
}

/// Gives a uniform value for the constant expression \p E if lowering it would
/// make it rest on variables, and otherwise null.
Instruction *FunctionLowering::dependentConstant(const Expr *E, Type Ty) {
  return E->isValueDependent() && !E->containsErrors() &&
                 namesVariable(E, Context)
             ? B.unknown(Ty, Scope::Grid, {})
             : nullptr;
}

void FunctionLowering::assume(const StaticAssertDecl &Assertion) {
  const Expr *Condition = Assertion.getAssertExpr();
  if (!Condition->isValueDependent() || Condition->containsErrors() ||
      namesVariable(Condition, Context))
    return;
  Block *Holds = B.createBlock(), *Fails = B.createBlock();
  branchOn(Condition, Holds, Fails);
  B.start(Fails);
  B.terminate(Opcode::Trap);
  B.start(Holds);
}

/// Finds the assertions that every instantiation compiles, though they stand in
/// a branch or a loop.
static void
collectNestedAssertions(const Stmt *S, unsigned Depth,
                        SmallVectorImpl<const StaticAssertDecl *> &Out) {
  const auto *If = dyn_cast_if_present<IfStmt>(S);
  if (!S || isa<Expr>(S) || (If && If->isConstexpr()))
    return;
  if (const auto *Declarations = dyn_cast<DeclStmt>(S))
    for (const Decl *D : Declarations->decls())
      if (const auto *Assertion = dyn_cast<StaticAssertDecl>(D);
          Assertion && Depth > 1)
        Out.push_back(Assertion);
  for (const Stmt *Child : S->children())
    collectNestedAssertions(Child, Depth + 1, Out);
}

/// The default of a template's parameter, if it is worked out from the others.
static const Expr *derivedDefault(const NamedDecl &D) {
  const auto *Parameter = dyn_cast<NonTypeTemplateParmDecl>(&D);
  if (!Parameter || !Parameter->hasDefaultArgument() || D.getName().empty())
    return nullptr;
  const Expr *Default =
      Parameter->getDefaultArgument().getArgument().getAsExpr();
  return Default->isValueDependent() && !Default->containsErrors() ? Default
                                                                   : nullptr;
}

/// States the assertions of the enclosing classes and of the body's inner
/// blocks, and launch bounds that wait for the template's arguments.
void FunctionLowering::assumeTemplateFacts() {
  for (const DeclContext *Outer = Source.getParent(); Outer->isRecord();
       Outer = Outer->getParent())
    for (const Decl *Member : Outer->decls())
      if (const auto *Assertion = dyn_cast<StaticAssertDecl>(Member))
        assume(*Assertion);
  SmallVector<const StaticAssertDecl *> Nested;
  collectNestedAssertions(Source.getBody(), 0, Nested);
  for (const StaticAssertDecl *Assertion : Nested)
    assume(*Assertion);

  const auto TrapIf = [&](Instruction *Condition) {
    B.emitIf(Condition, [&] { B.terminate(Opcode::Trap); });
  };
  // A parameter such as `Warps = Threads / 32` is there to name that value.
  if (Lowered.IsKernel && Source.getDescribedFunctionTemplate())
    for (const NamedDecl *D :
         *Source.getDescribedFunctionTemplate()->getTemplateParameters())
      if (const Expr *Default = derivedDefault(*D);
          Default && Types.typeOf(cast<ValueDecl>(D)->getType()).isInteger()) {
        const Type Ty = Types.typeOf(cast<ValueDecl>(D)->getType());
        Instruction *Symbol = B.emit(Opcode::Symbolic, Ty);
        Symbol->Name = D->getName();
        TrapIf(B.logicalNot(B.binary(Opcode::Eq, Symbol, value(Default, Ty))));
      }

  const Expr *Bound = nullptr;
  if (const auto *Bounds = Source.getAttr<CUDALaunchBoundsAttr>())
    Bound = Bounds->getMaxThreads();
  if (const auto *Bounds = Source.getAttr<AMDGPUFlatWorkGroupSizeAttr>())
    Bound = Bounds->getMax();
  if (!Bound || !Bound->isValueDependent() || Bound->containsErrors())
    return;
  Instruction *Limit = value(Bound, IntType);
  const auto Read = [&](Register R) { return B.convert(B.read(R), IntType); };
  // To read the other extents would suggest that the kernel has a use for them.
  TrapIf(B.binary(Opcode::Lt, Limit, Read(Register::BlockDim)));
  TrapIf(B.logicalNot(B.binary(Opcode::Lt, Read(Register::LinearId), Limit)));
}

} // namespace synclint
