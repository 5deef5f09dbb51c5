//===- Syntax.cpp - Questions about the shape of the AST ------------------===//

#include "Fix/Syntax.h"

using namespace clang;

namespace synclint::fix {

/// Where overloads are visible, `i < n` on dependent operands is a call.
static const CXXOperatorCallExpr *asUnresolvedOperator(const Expr *E) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(E);
  if (!Call || !Call->isTypeDependent())
    return nullptr;
  return llvm::is_contained({OO_Call, OO_Subscript, OO_Arrow, OO_Coawait},
                            Call->getOperator())
             ? nullptr
             : Call;
}

static bool isStepOperator(const CXXOperatorCallExpr *Call) {
  return Call->getOperator() == OO_PlusPlus ||
         Call->getOperator() == OO_MinusMinus;
}

std::optional<Binary> asBinary(const Expr *E) {
  E = E->IgnoreImplicit();
  if (const auto *Op = dyn_cast<BinaryOperator>(E))
    return Binary{Op->getOpcode(), Op->getOperatorLoc(), Op->getLHS(),
                  Op->getRHS()};
  const CXXOperatorCallExpr *Call = asUnresolvedOperator(E);
  if (!Call || Call->getNumArgs() != 2 || isStepOperator(Call))
    return std::nullopt;
  return Binary{BinaryOperator::getOverloadedOpcode(Call->getOperator()),
                Call->getOperatorLoc(), Call->getArg(0), Call->getArg(1)};
}

std::optional<Unary> asUnary(const Expr *E) {
  E = E->IgnoreImplicit();
  if (const auto *Op = dyn_cast<UnaryOperator>(E))
    return Unary{Op->getOpcode(), Op->getOperatorLoc(), Op->getSubExpr()};
  const CXXOperatorCallExpr *Call = asUnresolvedOperator(E);
  if (!Call || (Call->getNumArgs() != 1 && !isStepOperator(Call)))
    return std::nullopt;
  return Unary{UnaryOperator::getOverloadedOpcode(
                   Call->getOperator(), /*Postfix=*/Call->getNumArgs() == 2),
               Call->getOperatorLoc(), Call->getArg(0)};
}

const Expr *bare(const Expr *E) {
  for (const Expr *Last = nullptr; E != Last;) {
    Last = E;
    E = E->IgnoreImplicit()->IgnoreParens();
  }
  return E;
}

SmallVector<const Expr *> operandsOf(const Expr *E, BinaryOperatorKind Kind) {
  std::optional<Binary> Op = asBinary(bare(E));
  if (!Op || Op->Kind != Kind)
    return {E};
  SmallVector<const Expr *> Operands = operandsOf(Op->Left, Kind);
  Operands.append(operandsOf(Op->Right, Kind));
  return Operands;
}

const VarDecl *asVariable(const Expr *E) {
  const auto *Ref = dyn_cast<DeclRefExpr>(bare(E));
  return Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
}

std::optional<Builtin> asBuiltin(const Expr *E) {
  E = bare(E);
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(E))
    E = Property->getSyntacticForm()->IgnoreParens();
  StringRef Axis;
  if (const auto *Property = dyn_cast<MSPropertyRefExpr>(E)) {
    Axis = Property->getPropertyDecl()->getName();
    E = Property->getBaseExpr();
  } else if (const auto *Member = dyn_cast<MemberExpr>(E);
             Member && Member->getMemberDecl()->getIdentifier()) {
    Axis = Member->getMemberDecl()->getName();
    E = Member->getBase();
  }
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(E);
      Opaque && Opaque->getSourceExpr())
    E = Opaque->getSourceExpr();

  const VarDecl *Var = asVariable(E);
  if (!Var || !Var->isFileVarDecl() || !Var->getIdentifier())
    return std::nullopt;
  StringRef Name = Var->getName();
  if (Axis.empty() ? Name == "warpSize"
                   : Name == "threadIdx" || Name == "blockIdx" ||
                         Name == "blockDim" || Name == "gridDim")
    return Builtin{Name, Axis};
  return std::nullopt;
}

void forEachNode(const Stmt *S, llvm::function_ref<bool(const Stmt *)> Visit) {
  SmallVector<const Stmt *> Pending = {S};
  while (!Pending.empty()) {
    const Stmt *Next = Pending.pop_back_val();
    if (!Next || !Visit(Next))
      continue;
    size_t First = Pending.size();
    llvm::append_range(Pending, Next->children());
    std::reverse(Pending.begin() + First, Pending.end());
  }
}

const Stmt *withoutAttributes(const Stmt *S) {
  while (const auto *Attributed = dyn_cast<AttributedStmt>(S))
    S = Attributed->getSubStmt();
  return S;
}

bool isJump(const Stmt *S) {
  return isa<ReturnStmt, BreakStmt, ContinueStmt>(S);
}

std::optional<LoopParts> asLoop(const Stmt *S) {
  if (const auto *For = dyn_cast<ForStmt>(S))
    return LoopParts{For->getInit(), For->getCond(), For->getInc(),
                     For->getBody()};
  if (const auto *While = dyn_cast<WhileStmt>(S))
    return LoopParts{nullptr, While->getCond(), nullptr, While->getBody()};
  if (const auto *Do = dyn_cast<DoStmt>(S))
    return LoopParts{nullptr, Do->getCond(), nullptr, Do->getBody()};
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(S))
    return LoopParts{nullptr, nullptr, nullptr, Range->getBody()};
  return std::nullopt;
}

bool declaresInCondition(const Stmt *Loop) {
  if (const auto *For = dyn_cast<ForStmt>(Loop))
    return For->getConditionVariable();
  return isa<WhileStmt>(Loop) && cast<WhileStmt>(Loop)->getConditionVariable();
}

SmallVector<Substatement, 2> substatementsOf(const Stmt *S) {
  if (const auto *If = dyn_cast<IfStmt>(S)) {
    SmallVector<Substatement, 2> Arms = {{If->getThen(), If->getRParenLoc()}};
    if (If->getElse())
      Arms.push_back({If->getElse(), If->getElseLoc()});
    return Arms;
  }
  if (const auto *For = dyn_cast<ForStmt>(S))
    return {{For->getBody(), For->getRParenLoc()}};
  if (const auto *While = dyn_cast<WhileStmt>(S))
    return {{While->getBody(), While->getRParenLoc()}};
  if (const auto *Do = dyn_cast<DoStmt>(S))
    return {{Do->getBody(), Do->getDoLoc()}};
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(S))
    return {{Range->getBody(), Range->getRParenLoc()}};
  if (const auto *Switch = dyn_cast<SwitchStmt>(S))
    return {{Switch->getBody(), Switch->getRParenLoc()}};
  if (const auto *Case = dyn_cast<SwitchCase>(S))
    return {{Case->getSubStmt(), Case->getColonLoc()}};
  return {};
}

} // namespace synclint::fix
