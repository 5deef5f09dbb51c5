//===- Phrasing.cpp - The text of new expressions -------------------------===//

#include "Fix/Phrasing.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/QualTypeNames.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace synclint::fix {

/// Whether a macro supplies the outermost operator or parentheses of \p E,
/// which its other definitions need not have.
static bool isShapedByMacro(const Expr *E) {
  return E->IgnoreImplicit()->getExprLoc().isMacroID() &&
         E->getEndLoc().isMacroID();
}

bool bindsLooserThanAnd(const Expr *E) {
  if (llvm::any_of(operandsOf(E, BO_LAnd), isShapedByMacro))
    return true;
  E = E->IgnoreUnlessSpelledInSource();
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E))
    if (Call->isAssignmentOp() || Call->getOperator() == OO_PipePipe ||
        Call->getOperator() == OO_Comma)
      return true;
  std::optional<Binary> Op = asBinary(E);
  return Op ? Op->Kind > BO_LAnd : isa<AbstractConditionalOperator>(E);
}

static bool isParenthesised(const Expr *E) {
  return isa<ParenExpr>(E->IgnoreImplicit()) && !isShapedByMacro(E);
}

static std::string parenthesiseIf(bool Needed, const std::string &Text) {
  return Needed ? "(" + Text + ")" : Text;
}

/// The text of \p E as an operand of `&&`, or else as a value for a bool.
static std::string truthText(const Subject &Code, const Expr *E,
                             bool IsOperand) {
  const Expr *Written = E->IgnoreUnlessSpelledInSource();
  std::string Text = Code.Source.text(E);
  // A condition may use an explicit conversion.
  if (Written->getType()->isRecordType() || Written->getType()->isNullPtrType())
    return "static_cast<bool>(" + Text + ")";
  if (isParenthesised(E))
    return Text;
  std::optional<Binary> Op = asBinary(Written);
  return parenthesiseIf(
      IsOperand ? bindsLooserThanAnd(E) : Op && Op->Kind > BO_LOr, Text);
}

std::string conditionText(const Subject &Code, const Guard &When,
                          const Expr *Condition) {
  return conjoin(When, truthText(Code, Condition, !When.empty()));
}

/// The negation of \p E, as an operand of `&&`.
static std::string negate(const Subject &Code, const Expr *E) {
  const SourceText &Source = Code.Source;
  auto Replacing = [&](SourceLocation Operator, StringRef Text) {
    return TextEdit{Source.spanOf(Operator), Text.str()};
  };
  const Expr *Inner = bare(E);
  // Dropping parentheses must not drop a comment.
  bool CanOpen =
      Source.isWritten(Inner) &&
      llvm::none_of(Source.tokensIn(Source.spanOf(E)), [&](const RawToken &T) {
        return T.isComment() && !Source.spanOf(Inner).contains(T.Where.Begin);
      });
  std::optional<Binary> Op = asBinary(Inner);
  if (CanOpen && Op && Op->Loc.isFileID()) {
    if (Op->Kind == BO_LOr && !Code.Config.isReplaceable(Op->Left) &&
        !Code.Config.isReplaceable(Op->Right))
      return Source.text(Source.spanOf(Inner),
                         {{Source.spanOf(Op->Left), negate(Code, Op->Left)},
                          Replacing(Op->Loc, "&&"),
                          {Source.spanOf(Op->Right), negate(Code, Op->Right)}});
    if (Code.Facts.hasOpposite(*Op))
      return Source.text(
          Source.spanOf(Inner),
          Replacing(Op->Loc,
                    BinaryOperator::getOpcodeStr(
                        BinaryOperator::negateComparisonOp(Op->Kind))));
  }
  if (std::optional<Unary> Not = asUnary(Inner);
      CanOpen && Not && Not->Kind == UO_LNot && Not->Loc.isFileID())
    return truthText(Code, Not->Left, /*IsOperand=*/true);

  const Expr *Written = E->IgnoreUnlessSpelledInSource();
  if (Written->getType()->isRecordType())
    return "!" + truthText(Code, E, /*IsOperand=*/true);
  const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(Written);
  bool IsInfix = isShapedByMacro(E) ||
                 isa<BinaryOperator, AbstractConditionalOperator,
                     CXXRewrittenBinaryOperator>(Written) ||
                 (Overloaded && Overloaded->isInfixBinaryOp());
  return "!" + parenthesiseIf(IsInfix && !isParenthesised(E), Source.text(E));
}

std::string negationText(const Subject &Code, const Guard &When,
                         const Expr *Condition) {
  return conjoin(When, negate(Code, Condition));
}

std::string typeText(const Subject &Code, QualType Type) {
  PrintingPolicy Policy = Code.Context.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  Type = Type.getUnqualifiedType();
  std::string Text = Type->getContainedAutoType()
                         ? TypeName::getFullyQualifiedName(
                               Type.getCanonicalType().getUnqualifiedType(),
                               Code.Context, Policy)
                         : Type.getAsString(Policy);
  StringRef Name = Text;
  for (StringRef Keyword : {"struct ", "class ", "union ", "enum "})
    Name.consume_front(Keyword);
  return Name.str();
}

static std::string zeroText(const Subject &Code, QualType Type) {
  if (Type->isPointerType())
    return "nullptr";
  if (Type->isBooleanType())
    return "false";
  if (Type->isRealFloatingType())
    return Type->isSpecificBuiltinType(BuiltinType::Double) ? "0.0" : "0.0f";
  return Type->isBuiltinType() ? "0" : typeText(Code, Type) + "()";
}

std::string zeroText(const Subject &Code, const VarDecl *Var) {
  return Code.Config.typeVaries(Var) ? "{}" : zeroText(Code, Var->getType());
}

/// The declaration that gives \p E its type, as that of `in` does for `in[i]`.
static const DeclaratorDecl *originOf(const Subject &Code, const Expr *E) {
  E = bare(E);
  if (Code.Config.isReplaceable(E))
    return nullptr;
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
    return originOf(Code, Subscript->getBase());
  if (std::optional<Unary> Op = asUnary(E); Op && Op->Kind == UO_Deref)
    return originOf(Code, Op->Left);
  return asVariable(E);
}

/// The type of \p E. A template's pattern does not record that of `in[i]`.
static QualType typeOf(const Expr *E) {
  // The parentheses of `auto x(value)` have no type at all.
  if (const auto *List = dyn_cast<ParenListExpr>(E))
    return typeOf(bare(List->getExpr(0)));
  const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E);
  if (!Subscript || !E->isTypeDependent())
    return E->getType();
  QualType Base = typeOf(bare(Subscript->getLHS()));
  if (const ArrayType *Array = Base->getAsArrayTypeUnsafe())
    return Array->getElementType();
  return Base->isPointerType() ? Base->getPointeeType() : E->getType();
}

namespace {

struct InitialiserGuard {
  bool guard(const Expr *Init, QualType Target, bool KeepsType);
  std::optional<std::string> choice(const Expr *Init, QualType Target,
                                    bool KeepsType) const;
  std::optional<std::string> nameOf(QualType Target, const Expr *Init) const;
  bool hasTypeOfVariable(const Expr *Init) const;

  const Subject &Code;
  const VarDecl *Var;
  const Guard &When;
  SmallVectorImpl<TextEdit> &Edits;
};

} // namespace

/// Whether \p Type is one name, so that printing it loses no macro.
static bool isPlainName(TypeLoc Type) {
  return Type && Type.getBeginLoc().isFileID() &&
         Type.getBeginLoc() == Type.getEndLoc() &&
         !Type.getType()->getContainedDeducedType();
}

/// A name for \p Target that is right in every configuration.
std::optional<std::string> InitialiserGuard::nameOf(QualType Target,
                                                    const Expr *Init) const {
  const Configurations &Config = Code.Config;
  QualType Declared = Var->getType();
  bool IsDeduced = Declared->getContainedAutoType();
  // Neither a member's type nor a deduced one is written in the declaration.
  if (IsDeduced || !Code.Context.hasSameUnqualifiedType(
                       Target, Code.Context.getBaseElementType(Declared))) {
    if (!Config.typeVaries(Init))
      return typeText(Code, Target);
    const DeclaratorDecl *Origin = originOf(Code, Init);
    TypeLoc Written = Origin ? baseTypeOf(Origin) : TypeLoc();
    if (!Written || !IsDeduced ||
        (Config.isConfigured(Written) && !isPlainName(Written)) ||
        Config.isConditional(Written.getSourceRange()) ||
        !Code.Context.hasSameUnqualifiedType(Target, Written.getType()))
      return std::nullopt;
    return typeText(Code, Written.getType());
  }
  if (!Config.isConfigured(baseTypeOf(Var)) || isPlainName(baseTypeOf(Var)))
    return typeText(Code, Target);
  // A macro's name would not do: `unsigned int()` is no expression.
  if (Declared->isArrayType())
    return std::nullopt;
  return "decltype(" +
         Code.Source.text(Code.Source.spanOf(Var->getLocation())) + ")";
}

/// Whether the types of \p Init and the variable are written alike.
bool InitialiserGuard::hasTypeOfVariable(const Expr *Init) const {
  if (Var->getType()->getContainedAutoType())
    return true;
  const ASTContext &Context = Code.Context;
  auto Spelling = [&](TypeLoc Type) {
    const SourceManager &Sources = Context.getSourceManager();
    return Lexer::getSourceText(
        Sources.getExpansionRange(Type.getSourceRange()), Sources,
        Context.getLangOpts());
  };
  const DeclaratorDecl *Origin = originOf(Code, Init);
  TypeLoc Written = Origin ? baseTypeOf(Origin) : TypeLoc();
  return Written && !Code.Config.isConditional(Written.getSourceRange()) &&
         Spelling(Written) == Spelling(baseTypeOf(Var));
}

/// `When ? Init : zero`. With \p KeepsType, that has the type of \p Init.
std::optional<std::string> InitialiserGuard::choice(const Expr *Init,
                                                    QualType Target,
                                                    bool KeepsType) const {
  const ASTContext &Context = Code.Context;
  QualType From = typeOf(Init->IgnoreUnlessSpelledInSource());
  if (Target->isUndeducedType() ||
      (Target->isDependentType() && isa<AutoType>(Target)))
    Target = From;
  bool TargetVaries = Code.Config.typeVaries(Var);
  bool Varies = TargetVaries || Code.Config.typeVaries(Init);
  if (From->isBooleanType() && Target->isBooleanType() && !TargetVaries)
    return conditionText(Code, When, Init);

  std::string Value = Code.Source.text(Init), Zero = "0";
  auto IsNumber = [](QualType Type) {
    return Type->isArithmeticType() && !Type->isEnumeralType();
  };
  if (Target->isPointerType() && !From->isRecordType() &&
      (!TargetVaries || isa<PointerType>(Target))) {
    Zero = "nullptr";
  } else if (IsNumber(Target) && IsNumber(From) && !Varies) {
    if (KeepsType && Context.isPromotableIntegerType(From))
      Zero = "static_cast<" + typeText(Code, From) + ">(0)";
    else if (Target->isRealFloatingType() && From->isRealFloatingType())
      Zero = zeroText(Code, From);
  } else if (Target->isPlaceholderType() ||
             Context.hasSameType(Target, Context.DependentTy)) {
    return std::nullopt;
  } else {
    std::optional<std::string> Type = nameOf(Target, Init);
    if (!Type)
      return std::nullopt;
    if (!IsNumber(Target) || TargetVaries)
      Zero = *Type + "()";
    else if (KeepsType && Context.isPromotableIntegerType(Target))
      Zero = "static_cast<" + *Type + ">(0)";
    if (!Context.hasSameUnqualifiedType(From, Target) ||
        (Varies && !hasTypeOfVariable(Init)))
      Value = "static_cast<" + *Type + ">(" + Value + ")";
  }
  bool Nests = isa<AbstractConditionalOperator>(Init->IgnoreImplicit()) &&
               Value == Code.Source.text(Init);
  return conjoin(When) + " ? " + parenthesiseIf(Nests, Value) + " : " + Zero;
}

bool InitialiserGuard::guard(const Expr *Init, QualType Target,
                             bool KeepsType) {
  if (Code.Facts.isHarmless(Init))
    return true;
  const Expr *Inner = Init->IgnoreImplicit();
  if (const auto *List = dyn_cast<InitListExpr>(Inner)) {
    if (List->getSyntacticForm())
      List = List->getSyntacticForm();
    return llvm::all_of(List->inits(), [&](const Expr *Element) {
      QualType Type = Target->isRecordType() || Target->isVectorType()
                          ? Element->getType()
                          : Code.Context.getBaseElementType(Target);
      return guard(Element, Type, /*KeepsType=*/true);
    });
  }
  // In `T x(value)`, the guard goes inside the parentheses.
  if (const auto *List = dyn_cast<ParenListExpr>(Inner))
    return List->getNumExprs() == 1 &&
           guard(List->getExpr(0), Target, KeepsType);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Inner);
      Construct && !isa<CXXTemporaryObjectExpr>(Construct) &&
      Construct->getParenOrBraceRange().isValid())
    return Construct->getConstructor()->isTrivial() &&
           Construct->getNumArgs() == 1 &&
           guard(Construct->getArg(0), Target, KeepsType);

  if (isa<DesignatedInitExpr, PackExpansionExpr, CXXParenListInitExpr>(Inner) ||
      !Code.Source.isWritten(Init))
    return false;
  std::optional<std::string> Text = choice(Init, Target, KeepsType);
  if (!Text)
    return false;
  Edits.push_back({Code.Source.spanOf(Init), *Text});
  return true;
}

bool guardInitialiser(const Subject &Code, const Guard &When,
                      const VarDecl *Var, SmallVectorImpl<TextEdit> &Edits) {
  if (Code.Facts.isHarmless(Var))
    return true;
  QualType Type = Var->getType();
  bool IsDeduced = Type->getContainedAutoType();
  if (Type->isReferenceType() || !Var->hasInit() ||
      Var->getLocation().isMacroID() ||
      Code.Facts.mayCallUnresolvedConstructor(Var))
    return false;
  if (const auto *List = dyn_cast<ParenListExpr>(Var->getInit());
      List && List->getNumExprs() != 1)
    return false;
  bool IsPlain = IsDeduced && Code.Vars.typesOf(Var).empty()
                     ? Code.Facts.isPlain(typeOf(bare(Var->getInit())))
                     : Code.Facts.isPlain(Var);
  return IsPlain && InitialiserGuard{Code, Var, When, Edits}.guard(
                        Var->getInit(), Type, IsDeduced);
}

} // namespace synclint::fix
