//===- LowerStmt.cpp - Statements and control flow ------------------------===//

#include "Lowering/FunctionLowering.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace synclint {

/// Clang finds where `a + b + c` begins, and where a chain of `else if` ends,
/// by walking down all of it. This walks each chain once, not once for each
/// link.
SourceRange FunctionLowering::rangeOf(const Stmt &S) {
  const auto Known = LinkRanges.find(&S);
  const SourceRange Range =
      Known != LinkRanges.end() ? Known->second : S.getSourceRange();
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S)) {
    if (const auto *Left = dyn_cast<BinaryOperator>(Binary->getLHS()))
      LinkRanges[Left] = {Range.getBegin(), Left->getEndLoc()};
  } else if (const auto *If = dyn_cast<IfStmt>(&S)) {
    if (const auto *Next = dyn_cast_if_present<IfStmt>(If->getElse()))
      LinkRanges[Next] = {Next->getBeginLoc(), Range.getEnd()};
  }
  return Range;
}

void FunctionLowering::lowerStmt(const Stmt *S) {
  if (!S)
    return;
  const SourceRange Range = rangeOf(*S);
  const auto Here = at(Range);
  const size_t Depth = Cleanups.size();
  switch (S->getStmtClass()) {
  case Stmt::CompoundStmtClass: {
    const llvm::SaveAndRestore Inside(CurrentScope, Range);
    for (const Stmt *Child : S->children())
      lowerStmt(Child);
    break;
  }
  case Stmt::DeclStmtClass:
    for (const Decl *D : cast<DeclStmt>(S)->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        lowerDeclaration(*Variable);
      else if (const auto *Assertion = dyn_cast<StaticAssertDecl>(D))
        assume(*Assertion);
    return;
  case Stmt::LabelStmtClass:
    B.start(blockFor(S));
    return lowerStmt(cast<LabelStmt>(S)->getSubStmt());
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass:
    B.start(blockFor(S));
    return lowerStmt(cast<SwitchCase>(S)->getSubStmt());
  case Stmt::AttributedStmtClass:
    for (const Attr *A : cast<AttributedStmt>(S)->getAttrs())
      if (const auto *Assume = dyn_cast<CXXAssumeAttr>(A))
        B.emitIf(B.logicalNot(value(Assume->getAssumption())),
                 [&] { B.terminate(Opcode::Trap); });
    return lowerStmt(cast<AttributedStmt>(S)->getSubStmt());
  case Stmt::IfStmtClass:
    lowerIf(*cast<IfStmt>(S));
    break;
  case Stmt::WhileStmtClass: {
    const auto &While = *cast<WhileStmt>(S);
    lowerLoop(While.getConditionVariableDeclStmt(), While.getCond(), nullptr,
              While.getBody(), nullptr);
    break;
  }
  case Stmt::ForStmtClass: {
    const auto &For = *cast<ForStmt>(S);
    lowerStmt(For.getInit());
    lowerLoop(For.getConditionVariableDeclStmt(), For.getCond(), nullptr,
              For.getBody(), For.getInc());
    break;
  }
  case Stmt::DoStmtClass:
    lowerDo(*cast<DoStmt>(S));
    break;
  case Stmt::CXXForRangeStmtClass:
    lowerRangeFor(*cast<CXXForRangeStmt>(S));
    break;
  case Stmt::SwitchStmtClass:
    lowerSwitch(*cast<SwitchStmt>(S));
    break;
  case Stmt::BreakStmtClass:
    return leave(BreakTarget);
  case Stmt::ContinueStmtClass:
    return leave(ContinueTarget);
  case Stmt::ReturnStmtClass:
    return lowerReturn(*cast<ReturnStmt>(S));
  case Stmt::GotoStmtClass:
    return lowerGoto(*cast<GotoStmt>(S));
  case Stmt::CXXTryStmtClass:
    lowerTry(*cast<CXXTryStmt>(S));
    break;
  case Stmt::GCCAsmStmtClass:
    lowerAsm(*this, *cast<GCCAsmStmt>(S));
    break;
  case Stmt::NullStmtClass:
    return;
  default:
    if (const auto *E = dyn_cast<Expr>(S))
      lower(E);
    else
      markBroken(S->getBeginLoc());
  }
  closeScope(Depth, Range.getEnd());
}

void FunctionLowering::lowerScoped(const Stmt *S) {
  const size_t Depth = Cleanups.size();
  lowerStmt(S);
  if (S)
    closeScope(Depth, rangeOf(*S).getEnd());
}

void FunctionLowering::emitCleanups(size_t Depth) {
  for (size_t I = Cleanups.size(); I > Depth; --I)
    destroy(B.addressOf(*Cleanups[I - 1].Memory), Cleanups[I - 1].Ty);
}

void FunctionLowering::closeScope(size_t Depth, SourceLocation End) {
  if (Cleanups.size() <= Depth)
    return;
  const auto Here = at(End);
  emitCleanups(Depth);
  Cleanups.resize(Depth);
}

void FunctionLowering::leave(JumpTarget To, Flag Flags) {
  if (!To.Target)
    return markBroken(Mod.range(B.Span).getBegin());
  emitCleanups(To.CleanupDepth);
  B.jump(To.Target, Flags);
}

Block *FunctionLowering::blockFor(const Stmt *Label) {
  Block *&Target = Labels[Label];
  if (!Target)
    Target = B.createBlock();
  return Target;
}

namespace {
struct LogicalOperator {
  bool IsAnd;
  const Expr *Left, *Right;
};
} // namespace

static std::optional<LogicalOperator> asLogical(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Binary = dyn_cast<BinaryOperator>(E);
      Binary && Binary->isLogicalOp())
    return {
        {Binary->getOpcode() == BO_LAnd, Binary->getLHS(), Binary->getRHS()}};
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E);
      Call && !Call->getDirectCallee() &&
      (Call->getOperator() == OO_AmpAmp || Call->getOperator() == OO_PipePipe))
    return {
        {Call->getOperator() == OO_AmpAmp, Call->getArg(0), Call->getArg(1)}};
  return std::nullopt;
}

void FunctionLowering::branchOn(const Expr *Condition, Block *Then, Block *Else,
                                Flag Flags) {
  if (const auto Logical = asLogical(Condition)) {
    Block *Second = B.createBlock();
    branchOn(Logical->Left, Logical->IsAnd ? Second : Then,
             Logical->IsAnd ? Else : Second, Flags);
    B.start(Second);
    return branchOn(Logical->Right, Then, Else, Flags);
  }
  if (const auto *Not =
          dyn_cast<UnaryOperator>(Condition->IgnoreParenImpCasts());
      Not && Not->getOpcode() == UO_LNot && asLogical(Not->getSubExpr()))
    return branchOn(Not->getSubExpr(), Else, Then, Flags);

  const auto Here = at(Condition->IgnoreParens()->getSourceRange());
  const size_t Depth = Cleanups.size();
  Instruction *Truth = value(Condition, BoolType);
  closeScope(Depth, Condition->getEndLoc());
  B.branch(Truth, Then, Else, Flags);
}

void FunctionLowering::lowerIf(const IfStmt &If) {
  lowerStmt(If.getInit());
  lowerStmt(If.getConditionVariableDeclStmt());
  if (If.isConsteval())
    return lowerScoped(If.isNegatedConsteval() ? If.getThen() : If.getElse());
  if (const Instruction *Known =
          If.isConstexpr() ? tryConstant(If.getCond()) : nullptr)
    return lowerScoped(Known->value() ? If.getThen() : If.getElse());

  Block *Then = B.createBlock(), *After = B.createBlock();
  Block *Else = If.getElse() ? B.createBlock() : After;
  if (Instruction *Uniform = If.isConstexpr()
                                 ? dependentConstant(If.getCond(), BoolType)
                                 : nullptr)
    B.branch(Uniform, Then, Else);
  else
    branchOn(If.getCond(), Then, Else);
  B.start(Then);
  lowerScoped(If.getThen());
  if (If.getElse()) {
    B.jump(After);
    B.start(Else);
    lowerScoped(If.getElse());
  }
  B.start(After);
}

void FunctionLowering::lowerLoop(const Stmt *Declaration, const Expr *Test,
                                 const Stmt *First, const Stmt *LoopBody,
                                 const Expr *Step) {
  Block *Header = B.createBlock(), *Inside = B.createBlock(),
        *Next = B.createBlock(), *After = B.createBlock();
  const size_t Depth = Cleanups.size();
  B.start(Header);
  lowerStmt(Declaration);
  if (Test)
    branchOn(Test, Inside, After, Flag::LoopTest);
  B.start(Inside);
  {
    const llvm::SaveAndRestore Break(BreakTarget, {After, Depth});
    const llvm::SaveAndRestore Continue(ContinueTarget, {Next, Depth});
    lowerStmt(First);
    lowerStmt(LoopBody);
    closeScope(Depth, LoopBody->getEndLoc());
  }
  B.start(Next);
  lowerStmt(Step);
  B.jump(Header);
  B.start(After);
}

void FunctionLowering::lowerDo(const DoStmt &Do) {
  Block *Header = B.createBlock(), *Next = B.createBlock(),
        *After = B.createBlock();
  B.start(Header);
  {
    const llvm::SaveAndRestore Break(BreakTarget, {After, Cleanups.size()});
    const llvm::SaveAndRestore Continue(ContinueTarget,
                                        {Next, Cleanups.size()});
    lowerScoped(Do.getBody());
  }
  B.start(Next);
  branchOn(Do.getCond(), Header, After, Flag::LoopTest);
  B.start(After);
}

void FunctionLowering::lowerRangeFor(const CXXForRangeStmt &For) {
  lowerStmt(For.getInit());
  if (For.getCond()) {
    lowerStmt(For.getRangeStmt());
    lowerStmt(For.getBeginStmt());
    lowerStmt(For.getEndStmt());
    return lowerLoop(nullptr, For.getCond(), For.getLoopVarStmt(),
                     For.getBody(), For.getInc());
  }

  // A dependent range has no iterators yet. Its elements are as uniform as it
  // is, and so is its length unless it is an array.
  const Expr *RangeExpr = For.getRangeInit();
  const Operand Range = RangeExpr ? lower(RangeExpr) : Operand();
  Block *Header = B.createBlock(), *Inside = B.createBlock(),
        *After = B.createBlock();
  B.start(Header);
  Instruction *Elements =
      Range.V ? load(Range) : B.emit(Opcode::Undef, IntType);
  const bool IsArray = RangeExpr && RangeExpr->getType()->isArrayType();
  B.branch(IsArray ? B.unknown(BoolType, Scope::Grid, {})
                   : B.opaque(BoolType, Elements),
           Inside, After, Flag::LoopTest);
  B.start(Inside);
  const llvm::SaveAndRestore Break(BreakTarget, {After, Cleanups.size()});
  const llvm::SaveAndRestore Continue(ContinueTarget,
                                      {Header, Cleanups.size()});
  const Operand Element = variable(*For.getLoopVariable());
  store(Element, B.opaque(Element.Ty, Elements));
  lowerScoped(For.getBody());
  B.jump(Header);
  B.start(After);
}

void FunctionLowering::lowerSwitch(const SwitchStmt &Switch) {
  lowerStmt(Switch.getInit());
  lowerStmt(Switch.getConditionVariableDeclStmt());
  Block *After = B.createBlock(), *Default = After;
  {
    const auto Here = at(Switch.getCond()->getSourceRange());
    Instruction *Selector = value(Switch.getCond());
    for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
         Label = Label->getNextSwitchCase()) {
      const auto *Case = dyn_cast<CaseStmt>(Label);
      if (!Case) {
        Default = blockFor(Label);
        continue;
      }
      Instruction *Low = value(Case->getLHS());
      Instruction *Matches =
          Case->getRHS()
              ? B.logicalNot(B.binary(
                    Opcode::Or, B.binary(Opcode::Lt, Selector, Low),
                    B.binary(Opcode::Lt, value(Case->getRHS()), Selector)))
              : B.binary(Opcode::Eq, Selector, Low);
      Block *Next = B.createBlock();
      B.branch(Matches, blockFor(Label), Next, Flag::Dispatch);
      B.start(Next);
    }
    B.jump(Default);
  }
  const llvm::SaveAndRestore Break(BreakTarget, {After, Cleanups.size()});
  lowerScoped(Switch.getBody());
  B.start(After);
  // An error can drop a label from the body.
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase())
    if (blockFor(Label)->Instructions.empty())
      B.start(blockFor(Label));
}

void FunctionLowering::lowerReturn(const ReturnStmt &Return) {
  const size_t Depth = Cleanups.size();
  if (const Expr *Returned = Return.getRetValue()) {
    if (ResultPlace.V)
      initialize(ResultPlace, Source.getReturnType(), Returned);
    else
      lower(Returned);
  }
  closeScope(Depth, Return.getEndLoc());
  leave(ReturnTarget, Flag::Returns);
}

void FunctionLowering::lowerGoto(const GotoStmt &Goto) {
  const LabelStmt *Label = Goto.getLabel()->getStmt();
  if (!Label)
    return markBroken(Goto.getBeginLoc());
  size_t Depth = Cleanups.size();
  while (Depth > 0 && Cleanups[Depth - 1].Lifetime.isValid() &&
         !Context.getSourceManager().isPointWithin(
             Label->getBeginLoc(), Cleanups[Depth - 1].Lifetime.getBegin(),
             Cleanups[Depth - 1].Lifetime.getEnd()))
    --Depth;
  leave({blockFor(Label), Depth});
}

void FunctionLowering::lowerTry(const CXXTryStmt &Try) {
  // Only the host throws. Any handler may run before or after the body.
  Block *Handlers = B.createBlock(), *Inside = B.createBlock();
  B.branch(B.unknown(BoolType, Scope::Grid, {}), Inside, Handlers);
  B.start(Inside);
  lowerScoped(Try.getTryBlock());
  B.start(Handlers);
  for (unsigned I = 0; I < Try.getNumHandlers(); ++I)
    B.emitIf(B.unknown(BoolType, Scope::Grid, {}),
             [&] { lowerScoped(Try.getHandler(I)->getHandlerBlock()); });
}

void FunctionLowering::lowerDeclaration(const VarDecl &Variable) {
  if (Variable.isInvalidDecl())
    markBroken(Variable.getLocation());
  if (!Variable.hasLocalStorage() || Variable.hasAttr<CUDASharedAttr>())
    return;
  const QualType Ty = Variable.getType();
  // Uses of an integer constant are evaluated where they stand.
  if (Variable.isConstexpr() && Ty->isIntegralOrEnumerationType() &&
      !Source.isDependentContext() && !Variable.isUsed(false))
    return;

  const auto Here = at(Variable.getLocation());
  const Object &Memory = B.declare(Types.sizeOf(Ty), identifierOf(Variable));
  Locals[&Variable] = &Memory;
  Operand Place = Operand::ofAddress(B.addressOf(Memory), Types.typeOf(Ty));
  Place.Name = Memory.Name;
  const size_t Depth = Cleanups.size();
  if (const Expr *Init = Variable.getInit()) {
    if (Instruction *Uniform = Variable.isConstexpr()
                                   ? dependentConstant(Init, Place.Ty)
                                   : nullptr)
      store(Place, Uniform);
    else
      initialize(Place, Ty, Init);
    // So that the comment holds for a callee that gets the address, too.
    applyComment(Place, Variable);
    if (Place.Assumed && !Ty->isReferenceType())
      copy(Place.V, Place, Ty, Place.Name);
  }
  closeScope(Depth, Variable.getEndLoc());

  const SourceRange Lifetime(Variable.getLocation(), CurrentScope.getEnd());
  for (const Cleanup &Extended : std::exchange(ExtendedCleanups, {}))
    Cleanups.push_back({Extended.Memory, Extended.Ty, Lifetime});
  if (!Ty->isDependentType() && Ty.isDestructedType())
    Cleanups.push_back({&Memory, Ty, Lifetime});

  if (const auto *Decomposed = dyn_cast<DecompositionDecl>(&Variable))
    for (const BindingDecl *Binding : Decomposed->bindings())
      if (const VarDecl *Holder = Binding->getHoldingVar())
        lowerDeclaration(*Holder);
}

} // namespace synclint
