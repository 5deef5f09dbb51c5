//===- Variables.cpp - Where a function uses each name --------------------===//

#include "Fix/Variables.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace synclint::fix {

using Use = Mention::Use;

namespace {

/// Finds the types of variables in the instantiations of a template.
struct InstanceFinder : ConstDynamicRecursiveASTVisitor {
  using TypeMap = llvm::DenseMap<SourceLocation, SmallVector<QualType>>;

  explicit InstanceFinder(TypeMap &Types) : Types(Types) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitVarDecl(const VarDecl *Var) override {
    QualType Type = Var->getType();
    if (!Type->isDependentType() && !Type->isUndeducedType())
      Types[Var->getLocation()].push_back(Type);
    return true;
  }

  TypeMap &Types;
};

} // namespace

/// The declaration whose instantiations hold those of \p Function.
static const Decl *outermostTemplate(const FunctionDecl &Function) {
  const Decl *Outermost = &Function;
  while (!Outermost->getDeclContext()->getRedeclContext()->isFileContext())
    Outermost = cast<Decl>(Outermost->getDeclContext());
  if (const auto *Partial =
          dyn_cast<ClassTemplatePartialSpecializationDecl>(Outermost))
    Outermost = Partial->getSpecializedTemplate();
  else if (const TemplateDecl *Template = Outermost->getDescribedTemplate())
    Outermost = Template;
  return isa<TemplateDecl>(Outermost) ? Outermost->getCanonicalDecl()
                                      : Outermost;
}

Variables::Variables(const FunctionDecl &Function, const SourceText &Source)
    : Function(Function), Source(Source), Parents(Function.getBody()) {
  for (const ParmVarDecl *Parameter : Function.parameters())
    addDeclaration(Parameter, Source.spanOf(Function.getBody()));
  forEachNode(Function.getBody(), [&](const Stmt *S) {
    addMentionsIn(S);
    return true;
  });
  addUnresolvedMentions();
  if (Function.isDependentContext())
    InstanceFinder(InstantiatedTypes).TraverseDecl(outermostTemplate(Function));
}

void Variables::add(const NamedDecl *D, SourceLocation Loc, Use Kind) {
  if (D->getIdentifier())
    ByName[D->getName()].push_back({D, Loc, Source.offsetOf(Loc), Kind});
}

void Variables::addDeclaration(const NamedDecl *D, Span Scope) {
  Scopes[D] = Scope;
  add(D, D->getLocation(), Use::Declaration);
  if (const auto *Decomposed = dyn_cast<DecompositionDecl>(D))
    for (const BindingDecl *Binding : Decomposed->bindings())
      addDeclaration(Binding, Scope);
}

void Variables::addMentionsIn(const Stmt *S) {
  if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    const Stmt *Scope = parentOf(S);
    while (isa<SwitchCase>(Scope))
      Scope = parentOf(Scope);
    for (const Decl *D : Declarations->decls())
      if (const auto *Named = dyn_cast<NamedDecl>(D))
        addDeclaration(Named, Source.spanOf(Scope));
  } else if (const auto *Ref = dyn_cast<DeclRefExpr>(S)) {
    Use Kind = classify(Ref);
    if (Ref->refersToEnclosingVariableOrCapture() && Kind == Use::Write)
      Kind = Use::Escape;
    add(Ref->getDecl(), Ref->getLocation(), Kind);
  } else if (const auto *Member = dyn_cast<MemberExpr>(S)) {
    if (Member->isImplicitAccess())
      add(Member->getMemberDecl(), Member->getMemberLoc(), Use::Read);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
    for (const ParmVarDecl *Parameter : Lambda->getCallOperator()->parameters())
      addDeclaration(Parameter, Source.spanOf(S));
  }
}

void Variables::addUnresolvedMentions() {
  tok::TokenKind Previous = tok::unknown;
  for (const RawToken &Token :
       Source.tokensIn(Source.spanOf(Function.getBody()))) {
    bool IsMember =
        llvm::is_contained({tok::period, tok::arrow, tok::coloncolon},
                           std::exchange(Previous, Token.Kind));
    if (Token.Kind != tok::raw_identifier || IsMember)
      continue;
    SourceLocation Loc = Source.locationAt(Token.Where.Begin);
    std::vector<Mention> &Known = ByName[Source.original(Token.Where)];
    const SourceManager &Sources = Function.getASTContext().getSourceManager();
    if (llvm::none_of(Known, [&](const Mention &M) {
          return Sources.getSpellingLoc(M.Loc) == Loc;
        }))
      Known.push_back({nullptr, Loc, Token.Where.Begin, Use::Escape});
  }
}

/// Whether \p Parent is \p E itself or a part of the object that it names.
static bool namesPartOf(const Stmt *Parent, const Expr *E) {
  if (const auto *Member = dyn_cast<MemberExpr>(Parent))
    return !Member->isArrow() && isa<FieldDecl>(Member->getMemberDecl());
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Parent))
    return !Member->isArrow();
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Parent))
    return Cast->getCastKind() != CK_LValueToRValue;
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Parent))
    return Subscript->getLHS() == E && bare(E)->getType()->isArrayType();
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Parent))
    return Choice->getCond() != E;
  return isa<ParenExpr>(Parent);
}

/// Whether \p Parent only reads its operand \p E. In a template's pattern no
/// conversion says so.
static bool onlyReads(const Expr *Parent, const Expr *E) {
  if (isa<ImplicitCastExpr, UnaryExprOrTypeTraitExpr>(Parent))
    return true;
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(Parent))
    return Copy->getConstructor()->isTrivial();
  if (bare(E)->getType()->isArrayType())
    return false;
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(Parent))
    return !Cast->getTypeAsWritten()->isReferenceType();
  if (std::optional<Unary> Op = asUnary(Parent))
    return Op->Kind != UO_AddrOf;
  return asBinary(Parent) ||
         isa<ArraySubscriptExpr, ConditionalOperator,
             CXXUnresolvedConstructExpr, CXXDependentScopeMemberExpr>(Parent);
}

static bool writes(const Expr *Parent, const Expr *E) {
  if (isa<ImplicitCastExpr>(Parent))
    return false;
  if (std::optional<Binary> Op = asBinary(Parent))
    return BinaryOperator::isAssignmentOp(Op->Kind) && Op->Left == E;
  std::optional<Unary> Op = asUnary(Parent);
  return Op && Op->Kind <= UO_PreDec;
}

Use Variables::classify(const Expr *E) const {
  const Stmt *Parent = parentOf(E);
  for (; Parent && namesPartOf(Parent, E); Parent = parentOf(E))
    E = cast<Expr>(Parent);

  if (const auto *User = dyn_cast_if_present<Expr>(Parent)) {
    if (writes(User, E))
      return Use::Write;
    if (onlyReads(User, E))
      return Use::Read;
  } else if (const auto *Declarations = dyn_cast_if_present<DeclStmt>(Parent)) {
    if (!bare(E)->getType()->isArrayType() &&
        llvm::none_of(Declarations->decls(), [](const Decl *D) {
          const auto *Var = dyn_cast<VarDecl>(D);
          return Var && Var->getType()->isReferenceType();
        }))
      return Use::Read;
  } else {
    return isa_and_present<AsmStmt>(Parent) ? Use::Write : Use::Read;
  }
  return E->getType().isConstQualified() ? Use::Borrow : Use::Escape;
}

ArrayRef<Mention> Variables::mentionsOf(StringRef Name) const {
  auto Found = ByName.find(Name);
  if (Found == ByName.end())
    return {};
  return Found->second;
}

SmallVector<Mention> Variables::mentionsOf(const NamedDecl *D) const {
  SmallVector<Mention> Found;
  if (const auto *Decomposed = dyn_cast<DecompositionDecl>(D))
    for (const BindingDecl *Binding : Decomposed->bindings())
      Found.append(mentionsOf(Binding));
  if (!D->getIdentifier())
    return Found;
  Span Visible{Source.offsetOf(D->getLocation()), scopeOf(D).End};
  for (const Mention &M : mentionsOf(D->getName()))
    if (M.Target == D || (!M.Target && Visible.contains(M.Offset)))
      Found.push_back(M);
  return Found;
}

Span Variables::scopeOf(const NamedDecl *D) const { return Scopes.lookup(D); }

bool Variables::isOwn(const VarDecl *Var) const {
  return Var->hasLocalStorage() && Scopes.contains(Var);
}

bool Variables::isAddressTaken(const VarDecl *Var) const {
  return llvm::any_of(mentionsOf(Var), [](const Mention &M) {
    return M.Kind == Use::Borrow || M.Kind == Use::Escape;
  });
}

bool Variables::mayChangeIn(const VarDecl *Var, Span Where) const {
  if (Var->getType().isConstQualified())
    return false;
  return !isOwn(Var) || llvm::any_of(mentionsOf(Var), [&](const Mention &M) {
    return M.Kind == Use::Escape ||
           (M.Kind == Use::Write && Where.contains(M.Offset));
  });
}

bool Variables::neverChanges(const VarDecl *Var) const {
  return !mayChangeIn(Var, scopeOf(Var));
}

SmallVector<QualType> Variables::typesOf(const VarDecl *Var) const {
  if (!Var->getType()->isDependentType())
    return {Var->getType()};
  return InstantiatedTypes.lookup(Var->getLocation());
}

} // namespace synclint::fix
