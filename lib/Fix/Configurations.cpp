//===- Configurations.cpp - What another -D can change --------------------===//

#include "Fix/Configurations.h"
#include "Fix/Syntax.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace synclint::fix {

TypeLoc baseTypeOf(const DeclaratorDecl *D) {
  if (!D->getTypeSourceInfo())
    return {};
  TypeLoc Type = D->getTypeSourceInfo()->getTypeLoc();
  while (TypeLoc Inner = Type.getNextTypeLoc())
    Type = Inner;
  return Type;
}

namespace {

/// Follows names to their declarations. Each method returns false, which ends
/// the traversal, once it meets something that varies.
class FixednessProof : public ConstDynamicRecursiveASTVisitor {
public:
  FixednessProof(const Configurations &Source, bool OfValue)
      : Source(Source), OfValue(OfValue) {}

  bool isFixed(const Decl *D);

  bool VisitStmt(const Stmt *S) override { return !Source.isReplaceable(S); }
  bool VisitDeclRefExpr(const DeclRefExpr *Ref) override {
    return isFixed(Ref->getDecl());
  }
  bool VisitMemberExpr(const MemberExpr *Member) override {
    return isFixed(Member->getMemberDecl());
  }

  // Neither an index nor the operand of a cast bears on the type.
  bool TraverseStmt(const Stmt *S) override {
    if (OfValue || !S || Source.isReplaceable(S))
      return ConstDynamicRecursiveASTVisitor::TraverseStmt(S);
    if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(S))
      return TraverseStmt(Subscript->getBase());
    if (const auto *Cast = dyn_cast<ExplicitCastExpr>(S))
      return TraverseTypeLoc(Cast->getTypeInfoAsWritten()->getTypeLoc());
    return ConstDynamicRecursiveASTVisitor::TraverseStmt(S);
  }

  // A value can choose a type, as in `conditional_t<Wide, long, int>`.
  bool
  TraverseTemplateArgumentLoc(const TemplateArgumentLoc &Argument) override {
    llvm::SaveAndRestore Mode(OfValue, true);
    return ConstDynamicRecursiveASTVisitor::TraverseTemplateArgumentLoc(
        Argument);
  }

  bool VisitTypeLoc(TypeLoc Type) override {
    return !Source.isFromConditionalMacro(Type.getBeginLoc()) &&
           !Source.isFromConditionalMacro(Type.getEndLoc());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Type) override {
    return isFixed(Type.getDecl());
  }
  bool VisitUsingTypeLoc(UsingTypeLoc Type) override {
    return isFixed(Type.getDecl()) && isFixed(Type.getDecl()->getTargetDecl());
  }
  bool VisitTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc Type) override {
    const TemplateDecl *Template =
        Type.getTypePtr()->getTemplateName().getAsTemplateDecl();
    const auto *Alias = dyn_cast_if_present<TypeAliasTemplateDecl>(Template);
    return !Alias || isFixed(Alias->getTemplatedDecl());
  }

private:
  const Configurations &Source;
  /// Values have to be fixed too, and not only types.
  bool OfValue;
  llvm::SmallDenseSet<std::pair<const Decl *, unsigned>> Seen;
};

} // namespace

bool FixednessProof::isFixed(const Decl *D) {
  if (!Seen.insert({D, OfValue}).second)
    return true;
  if (Source.isConditional(D->getLocation()))
    return false;
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
    return !Source.isConditional(D->getSourceRange()) &&
           TraverseTypeLoc(Alias->getTypeSourceInfo()->getTypeLoc());
  // An enumerator counts on from those before it.
  if (isa<EnumConstantDecl>(D) && OfValue) {
    const auto *Enum = cast<EnumDecl>(D->getDeclContext());
    return !Source.isConditional(Enum->getSourceRange()) && TraverseDecl(Enum);
  }
  if (const auto *Binding = dyn_cast<BindingDecl>(D))
    return TraverseStmt(Binding->getBinding());

  const auto *Declarator = dyn_cast<DeclaratorDecl>(D);
  TypeLoc Type = Declarator ? baseTypeOf(Declarator) : TypeLoc();
  if (!Type)
    return true;
  if (Source.isConditional(Type.getSourceRange()) || !TraverseTypeLoc(Type))
    return false;
  if (!OfValue && !Type.getType()->getContainedDeducedType())
    return true;
  const Stmt *Definition = D->getBody();
  if (const auto *Var = dyn_cast<VarDecl>(D))
    Definition = Var->getAnyInitializer();
  return !Definition || (!Source.isConditional(D->getSourceRange()) &&
                         !Source.isConditional(Definition->getSourceRange()) &&
                         TraverseStmt(Definition));
}

bool Configurations::isReplaceable(const Stmt *S) const {
  const auto *E = dyn_cast<Expr>(S);
  if (!E)
    return isFromConditionalMacro(S->getBeginLoc());
  // An operator is still there when its first or last operand is replaced.
  return isFromConditionalMacro(E->IgnoreImplicit()->getExprLoc()) &&
         (!isa<ArraySubscriptExpr>(E->IgnoreImplicit()) ||
          isFromConditionalMacro(E->getEndLoc()));
}

bool Configurations::holdsReplaceable(const Stmt *S) const {
  bool Holds = false;
  forEachNode(S, [&](const Stmt *Part) {
    Holds = Holds || isReplaceable(Part);
    return !Holds;
  });
  return Holds;
}

bool Configurations::typeVaries(const Expr *E) const {
  return E->isTypeDependent() ||
         !FixednessProof(*this, /*OfValue=*/false).TraverseStmt(E);
}

bool Configurations::typeVaries(const DeclaratorDecl *D) const {
  return D->getType()->isDependentType() ||
         !FixednessProof(*this, /*OfValue=*/false).isFixed(D);
}

bool Configurations::isConfigured(TypeLoc Type) const {
  return Type &&
         (isConditional(Type.getSourceRange()) ||
          !FixednessProof(*this, /*OfValue=*/false).TraverseTypeLoc(Type));
}

bool Configurations::valueVaries(const Expr *E) const {
  return !FixednessProof(*this, /*OfValue=*/true).TraverseStmt(E);
}

} // namespace synclint::fix
