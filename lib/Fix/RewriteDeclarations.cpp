//===- RewriteDeclarations.cpp - Keeps variables in scope -----------------===//

#include "Fix/Phrasing.h"
#include "Fix/Rewriter.h"

using namespace clang;

namespace synclint::fix {

/// Whether `T x = value;` can become `T x = 0;` earlier in its block and
/// `x = value;` where it is.
bool Rewriter::canHoist(const Unit &U) const {
  const auto *Declarations = cast<DeclStmt>(U.S);
  const auto *Var = Declarations->isSingleDecl()
                        ? dyn_cast<VarDecl>(Declarations->getSingleDecl())
                        : nullptr;
  if (!Var || isa<DecompositionDecl>(Var) || Code.Facts.isHarmless(Var) ||
      !Var->hasInit() || Var->getInitStyle() != VarDecl::CInit ||
      isa<InitListExpr>(bare(Var->getInit())) || U.HasSiblings ||
      Var->getType()->getContainedAutoType() || Var->hasAttrs() ||
      Var->getLocation().isMacroID() || !Source.isWritten(Var->getInit()) ||
      Source.tokenBefore(Source.spanOf(Var->getInit()).Begin).Kind !=
          tok::equal)
    return false;
  SmallVector<QualType> Types = Code.Vars.typesOf(Var);
  if (Types.empty() || !llvm::all_of(Types, [&](QualType Type) {
        return Type->isScalarType() &&
               Type.isConstQualified() ==
                   Var->getType().isLocalConstQualified();
      }))
    return false;
  // The `const` has to go, which could change the choice of an overload.
  if (Var->getType().isConstQualified() &&
      (Var->getType()->isPointerType() || Code.Vars.isAddressTaken(Var) ||
       !Source.original(U.Code).starts_with("const ")))
    return false;
  Span Earlier{Code.Vars.scopeOf(Var).Begin, U.Code.Begin};
  return llvm::none_of(
      Code.Vars.mentionsOf(Var->getName()),
      [&](const Mention &M) { return Earlier.contains(M.Offset); });
}

std::vector<Rewriter::Place> Rewriter::place(ArrayRef<Unit> Units,
                                             const Stmt *SharedStep) const {
  std::vector<Place> Places(Units.size(), Place::InRun);
  std::optional<unsigned> RunEnd;
  auto Outlives = [&](const Decl *D) {
    const auto *Var = dyn_cast<VarDecl>(D);
    return !Var || Code.Vars.isAddressTaken(Var) ||
           Code.holdsConditionalCall({*RunEnd, Code.Vars.scopeOf(Var).End}) ||
           llvm::any_of(Code.Vars.mentionsOf(Var),
                        [&](const Mention &M) { return M.Offset >= *RunEnd; });
  };
  // Backwards, as a declaration that leaves a run ends the run before it.
  for (auto [U, Where] :
       llvm::zip(llvm::reverse(Units), llvm::reverse(Places))) {
    const auto *Declarations = dyn_cast<DeclStmt>(U.S);
    if (U.S == SharedStep || Code.holdsBarrier(U.Code) ||
        U.Code.containsAny(Changes.JumpOffsets))
      Where = Place::BetweenRuns;
    else if (RunEnd && Declarations &&
             llvm::any_of(Declarations->decls(), Outlives))
      Where = canHoist(U) ? Place::AheadOfRun : Place::BetweenRuns;
    if (Where == Place::BetweenRuns)
      RunEnd = U.Code.Begin;
  }
  return Places;
}

void Rewriter::liftDeclarations(const Block &Arm, ArrayRef<Place> Places) {
  for (auto [U, Where] : llvm::zip(Arm.Units, Places))
    if (Where != Place::InRun && isa<DeclStmt>(U.S))
      for (const Decl *D : cast<DeclStmt>(U.S)->decls())
        if (isa<NamedDecl>(D))
          Namer.liftOut(cast<NamedDecl>(D), Arm.Inside);
}

Piece Rewriter::guardDeclaration(const Unit &U) {
  SmallVector<TextEdit> Edits;
  for (const Decl *D : cast<DeclStmt>(U.S)->decls())
    if (isa<VarDecl>(D) &&
        !guardInitialiser(Code, Current, cast<VarDecl>(D), Edits))
      Code.refuse(Obstacle::Declaration, D->getLocation());
  checkNoDirective(U.Code);
  checkGuarded(U.Code);
  return pieceOf(U, Edits);
}

/// Moves a declaration ahead of the run that \p SoFar ends in, if there is one,
/// and leaves an assignment in the run.
bool Rewriter::hoistDeclaration(const Unit &U, Listing &SoFar) {
  auto Run = SoFar.end();
  while (Run != SoFar.begin() && !Current.empty() &&
         std::prev(Run)->When == Current && !std::prev(Run)->EndsRun)
    --Run;
  if (Run == SoFar.end())
    return false;
  checkNoDirective(U.Code);
  checkGuarded(U.Code);

  const auto *Var = cast<VarDecl>(cast<DeclStmt>(U.S)->getSingleDecl());
  Span Name = Source.spanOf(Var->getLocation());
  std::string Declarator = Source.text({U.Code.Begin, Name.End});
  if (Var->getType().isConstQualified())
    Declarator = StringRef(Declarator).split(' ').second.ltrim().str();
  Piece Declaration = assignment(U, Declarator, zeroText(Code, Var));
  Declaration.Lead = takeBlankLines(Run->Lead);
  SoFar.insert(Run, Declaration);

  Unit Assignment = U;
  Assignment.Code.Begin = Name.Begin;
  SoFar.push_back(pieceOf(Assignment));
  SoFar.back().When = Current;
  return true;
}

} // namespace synclint::fix
