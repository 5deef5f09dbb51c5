//===- Values.cpp - What is evident about expressions ---------------------===//

#include "Fix/Values.h"
#include "Fix/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace synclint::fix {

/// Toolkit functions that only compute on their arguments or read registers.
static constexpr llvm::StringLiteral PureFunctions[] = {
    "abs",         "fabs",        "fabsf",       "fmax",
    "fmaxf",       "fmin",        "fminf",       "max",
    "min",         "__mul24",     "__umul24",    "this_thread_block",
    "thread_rank", "num_threads", "group_index", "thread_index"};

static bool isTemplateConstant(const Expr *E) {
  const auto *Ref = dyn_cast<DeclRefExpr>(E);
  return isa<DependentScopeDeclRefExpr>(E) ||
         (Ref && isa<NonTypeTemplateParmDecl>(Ref->getDecl()));
}

bool Values::isHarmless(const Expr *E) const {
  E = E->IgnoreParens();
  // Several arguments go to a constructor that is not resolved yet.
  if (const auto *List = dyn_cast<ParenListExpr>(E))
    return List->getNumExprs() <= 1 && areOperandsHarmless(E);
  if (Config.isReplaceable(E))
    return false;
  if (asBuiltin(E) || isTemplateConstant(E) ||
      isa<UnaryExprOrTypeTraitExpr, SizeOfPackExpr, ImplicitValueInitExpr>(E))
    return true;
  if (E->getType()->isArrayType() && E->isLValue())
    return isHarmlessAddress(E);
  if (!E->isValueDependent() && E->getType()->isScalarType() &&
      E->isEvaluatable(Context) && !Config.valueVaries(E))
    return true;

  if (const auto *Ref = dyn_cast<DeclRefExpr>(E))
    return isHarmlessRead(Ref);
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return Cast->getCastKind() != CK_Dynamic &&
           (Cast->getCastKind() != CK_Dependent || isInert(Cast->getType())) &&
           isHarmless(Cast->getSubExpr());
  if (isa<FullExpr, MaterializeTemporaryExpr, ConditionalOperator>(E))
    return areOperandsHarmless(E);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return areOperandsHarmless(E) &&
           (!List->hasArrayFiller() || isHarmless(List->getArrayFiller()));
  if (std::optional<Binary> Op = asBinary(E)) {
    if (Op->Kind == BO_Div || Op->Kind == BO_Rem)
      return isHarmless(Op->Left) && signOf(Op->Right) == Sign::Positive;
    return Op->Kind >= BO_Mul && Op->Kind <= BO_LOr && isHarmless(Op->Left) &&
           isHarmless(Op->Right);
  }
  if (std::optional<Unary> Op = asUnary(E)) {
    if (Op->Kind == UO_AddrOf)
      return isHarmlessAddress(Op->Left);
    return Op->Kind >= UO_Plus && Op->Kind <= UO_LNot && isHarmless(Op->Left);
  }
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return !Member->isArrow() &&
           !Member->getMemberDecl()->getType()->isReferenceType() &&
           isHarmless(Member->getBase());
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E)) {
    // An array in a local structure, such as a kernel's parameter.
    const auto *Array = dyn_cast<MemberExpr>(bare(Subscript->getLHS()));
    return Array && Array->getType()->isArrayType() && !Array->isArrow() &&
           isHarmless(Array->getBase()) && constant(Subscript->getRHS());
  }
  if (const auto *Construct = dyn_cast<CXXUnresolvedConstructExpr>(E))
    return isInert(Construct->getTypeAsWritten()) &&
           Construct->getNumArgs() <= 1 && areOperandsHarmless(E);
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return isHarmless(Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return isHarmless(Default->getExpr());
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return isHarmlessConstruction(Construct);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E))
    return isHarmlessLambda(Lambda);
  const auto *Call = dyn_cast<CallExpr>(E);
  return Call && isHarmlessCall(Call);
}

bool Values::areOperandsHarmless(const Expr *E) const {
  return llvm::all_of(E->children(), [&](const Stmt *Operand) {
    return !Operand || isHarmless(cast<Expr>(Operand));
  });
}

bool Values::isHarmlessAddress(const Expr *E) const {
  E = bare(E);
  if (Config.isReplaceable(E))
    return false;
  if (isa<DeclRefExpr, StringLiteral>(E))
    return true;
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
    return areOperandsHarmless(Subscript);
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return !Member->getMemberDecl()->getType()->isReferenceType() &&
           (Member->isArrow() ? isHarmless(Member->getBase())
                              : isHarmlessAddress(Member->getBase()));
  if (std::optional<Unary> Op = asUnary(E); Op && Op->Kind == UO_Deref)
    return isHarmless(Op->Left);
  return isHarmless(E);
}

static bool isInitialised(const VarDecl *Var) {
  if (isa<ParmVarDecl>(Var))
    return true;
  const auto *Construct = dyn_cast_if_present<CXXConstructExpr>(Var->getInit());
  return Construct ? Construct->getNumArgs() != 0 ||
                         !Construct->getConstructor()->isTrivial()
                   : Var->hasInit();
}

bool Values::isHarmlessRead(const DeclRefExpr *Ref) const {
  const auto *Var = dyn_cast<VarDecl>(Ref->getDecl());
  if (!Var)
    return isa<EnumConstantDecl, FunctionDecl>(Ref->getDecl());
  QualType Type = Var->getType();
  // What is done with a dependent value may be an overloaded operator.
  if (Type->isDependentType() &&
      (!isPlain(Var) || llvm::any_of(Vars.typesOf(Var), [](QualType Instance) {
        return Instance->isRecordType();
      })))
    return Var->isConstexpr();
  return Var->isConstexpr() ||
         (Var->hasLocalStorage() && !Type->isReferenceType() &&
          !Type.isVolatileQualified() && isInitialised(Var));
}

bool Values::isHarmlessCall(const CallExpr *Call) const {
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (!Callee || !llvm::all_of(Call->arguments(), [&](const Expr *Argument) {
        return isHarmless(Argument);
      }))
    return false;
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(Call))
    if (Method->getMethodDecl()->isVirtual() ||
        Method->getImplicitObjectArgument()->getType()->isPointerType() ||
        !isHarmless(Method->getImplicitObjectArgument()))
      return false;
  if (Callee->getIdentifier() &&
      llvm::is_contained(PureFunctions, Callee->getName()) &&
      Context.getSourceManager().isInSystemHeader(Callee->getLocation()))
    return true;

  // The entry stays false while the body is read, which ends any recursion.
  if (HarmlessCallees.try_emplace(Callee, false).second) {
    const auto *Body = dyn_cast_if_present<CompoundStmt>(Callee->getBody());
    const auto *Return = Body && Body->size() == 1
                             ? dyn_cast<ReturnStmt>(Body->body_front())
                             : nullptr;
    if (Return && Return->getRetValue() &&
        !Config.isConditional(Body->getSourceRange()) &&
        isHarmless(Return->getRetValue()))
      HarmlessCallees[Callee] = true;
  }
  return HarmlessCallees[Callee];
}

bool Values::isHarmlessConstruction(const CXXConstructExpr *Construct) const {
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  if (!Constructor->getParent()->hasTrivialDestructor() ||
      !areOperandsHarmless(Construct))
    return false;
  if (Constructor->isTrivial())
    return true;
  const auto *Definition =
      cast_if_present<CXXConstructorDecl>(Constructor->getDefinition());
  return Definition && Definition->hasTrivialBody() &&
         !Config.isConditional(Definition->getSourceRange()) &&
         llvm::all_of(Definition->inits(), [&](const CXXCtorInitializer *I) {
           return isHarmless(I->getInit());
         });
}

bool Values::isHarmlessLambda(const LambdaExpr *Lambda) const {
  return llvm::all_of(
      llvm::zip(Lambda->captures(), Lambda->capture_inits()), [&](auto Pair) {
        auto [Capture, Init] = Pair;
        if (Capture.getCaptureKind() == LCK_This || !Init)
          return true;
        return Capture.getCaptureKind() == LCK_ByRef ? isHarmlessAddress(Init)
                                                     : isHarmless(Init);
      });
}

bool Values::isHarmless(const VarDecl *Var) const {
  if (!Var->hasLocalStorage() || Var->isConstexpr())
    return true;
  const Expr *Init = Var->getInit();
  if (Var->getType()->isReferenceType())
    return Init && isHarmlessAddress(Init);
  if (Var->getType()->isDependentType() && !isPlain(Var) &&
      !Var->getType()->getContainedAutoType())
    return false;
  return !hasDestructor(Var) && !mayCallUnresolvedConstructor(Var) &&
         (!Init || isHarmless(Init));
}

/// Whether making a \p Type runs no user code, whatever it is made from.
bool Values::isInert(QualType Type) const {
  const CXXRecordDecl *Record =
      Context.getBaseElementType(Type)->getAsCXXRecordDecl();
  return isPlain(Type) && (!Record || Record->isAggregate());
}

bool Values::mayCallUnresolvedConstructor(const VarDecl *Var) const {
  if (!Var->hasInit() ||
      !(Var->getType()->isDependentType() || Var->getInit()->isTypeDependent()))
    return false;
  // `T x = value` copies a T, or else converts as the choice of T allows.
  if (Var->getType()->isDependentType() &&
      Var->getInitStyle() == VarDecl::CInit &&
      !isa<InitListExpr>(Var->getInit()))
    return false;
  return !llvm::all_of(Vars.typesOf(Var),
                       [&](QualType Type) { return isInert(Type); });
}

bool Values::isPlain(QualType Type) const {
  Type = Context.getBaseElementType(Type);
  if (const CXXRecordDecl *Record = Type->getAsCXXRecordDecl())
    return Record->hasDefinition() && Record->isTrivial() &&
           !Record->isLambda();
  return Type->isScalarType() || Type->isVectorType() ||
         Type->isTemplateTypeParmType();
}

bool Values::isPlain(const VarDecl *Var) const {
  SmallVector<QualType> Types = Vars.typesOf(Var);
  if (Types.empty())
    return isPlain(Var->getType());
  return llvm::all_of(Types, [&](QualType Type) { return isPlain(Type); });
}

bool Values::hasDestructor(const VarDecl *Var) const {
  if (!Var->hasLocalStorage())
    return false;
  if (const auto *Named = Context.getBaseElementType(Var->getType())
                              ->getAs<TemplateSpecializationType>();
      Named && Vars.typesOf(Var).empty())
    if (const auto *Template = dyn_cast_if_present<ClassTemplateDecl>(
            Named->getTemplateName().getAsTemplateDecl())) {
      const CXXRecordDecl *Pattern = Template->getTemplatedDecl();
      return Pattern->hasDefinition() && Pattern->hasNonTrivialDestructor();
    }
  // A reference can keep a temporary alive.
  bool MayOwn = !Var->getType()->isReferenceType() ||
                isa_and_present<ExprWithCleanups>(Var->getInit());
  return MayOwn && llvm::any_of(Vars.typesOf(Var), [](QualType Type) {
           return Type.getNonReferenceType().isDestructedType();
         });
}

bool Values::hasOpposite(const Binary &Op) const {
  return llvm::all_of(std::array{Op.Left, Op.Right}, [&](const Expr *Operand) {
    if (Config.typeVaries(Operand))
      return false;
    // Neither `a < b` nor `a >= b` holds for a NaN.
    QualType Type = Operand->getType();
    return BinaryOperator::isEqualityOp(Op.Kind)
               ? Type->isScalarType()
               : BinaryOperator::isRelationalOp(Op.Kind) &&
                     (Type->isIntegerType() || Type->isPointerType());
  });
}

bool Values::mayBeUnsigned(const Expr *E) const {
  return Config.typeVaries(E) || !E->getType()->isSignedIntegerType();
}

std::optional<int64_t> Values::constant(const Expr *E) const {
  Expr::EvalResult Result;
  if (isa<ParenListExpr>(E) || E->isValueDependent() ||
      !E->EvaluateAsInt(Result, Context) || Config.valueVaries(E))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

const Expr *Values::definitionOf(const Expr *E) const {
  const VarDecl *Var = asVariable(E);
  if (!Var || isa<ParmVarDecl>(Var) || Var->getType()->isReferenceType() ||
      !Vars.neverChanges(Var) || Config.typeVaries(Var) ||
      Config.isConditional(Var->getSourceRange()))
    return nullptr;
  return Var->getInit();
}

Values::Sign Values::signOf(const Expr *E) const {
  if (Signs.try_emplace(E, Sign::Unknown).second) {
    Sign Result = computeSign(E);
    Signs[E] = Result;
  }
  return Signs[E];
}

Values::Sign Values::computeSign(const Expr *E) const {
  if (std::optional<int64_t> Value = constant(E)) {
    if (*Value == 0)
      return Sign::NonNegative;
    return *Value > 0 ? Sign::Positive : Sign::Unknown;
  }
  E = E->IgnoreParens();
  if (Config.isReplaceable(E))
    return Sign::Unknown;
  if (std::optional<Builtin> Name = asBuiltin(E))
    return Name->Name.ends_with("Idx") ? Sign::NonNegative : Sign::Positive;
  // A template's step or divisor that is not positive would be a fault in each
  // thread that runs the original.
  if (isTemplateConstant(E))
    return Sign::Positive;
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    QualType Type = Cast->getType();
    bool Narrows =
        (isa<ExplicitCastExpr>(Cast) && Config.typeVaries(Cast)) ||
        (!Type->isDependentType() &&
         (!Type->isIntegerType() || Context.isPromotableIntegerType(Type)));
    return Narrows ? Sign::Unknown : signOf(Cast->getSubExpr());
  }
  if (const Expr *Definition = definitionOf(E))
    return signOf(Definition);

  std::optional<Binary> Op = asBinary(E);
  if (!Op)
    return Sign::Unknown;
  auto [Lower, Higher] = std::minmax({signOf(Op->Left), signOf(Op->Right)});
  if (Lower == Sign::Unknown)
    return Sign::Unknown;
  switch (Op->Kind) {
  case BO_Add:
    return Higher;
  case BO_Mul:
    return Lower;
  case BO_Div:
  case BO_Rem:
    return signOf(Op->Right) == Sign::Positive ? Sign::NonNegative
                                               : Sign::Unknown;
  case BO_Shr:
  case BO_And:
    return Sign::NonNegative;
  default:
    return Sign::Unknown;
  }
}

bool Values::mayWrap(const Expr *E) const {
  llvm::SmallPtrSet<const VarDecl *, 8> Seen;
  SmallVector<const Expr *> Pending = {E};
  bool Wraps = false;
  auto Visit = [&](const Stmt *S) {
    const auto *Part = dyn_cast<Expr>(S);
    if (!Part || constant(Part))
      return false;
    if (const VarDecl *Var = asVariable(Part);
        Var && Var->hasInit() && Seen.insert(Var).second)
      Pending.push_back(Var->getInit());
    if (std::optional<Binary> Op = asBinary(Part);
        Op && Op->Kind == BO_Sub && mayBeUnsigned(Part)) {
      // The usual way to round up, n + size - 1.
      bool RoundsUp =
          constant(Op->Right) == 1 &&
          llvm::any_of(operandsOf(Op->Left, BO_Add), [&](const Expr *Term) {
            return signOf(Term) == Sign::Positive;
          });
      Wraps |= !RoundsUp;
    }
    return true;
  };
  while (!Pending.empty())
    forEachNode(Pending.pop_back_val(), Visit);
  return Wraps;
}

} // namespace synclint::fix
