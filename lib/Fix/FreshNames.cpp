//===- FreshNames.cpp - Names that clash with nothing ---------------------===//

#include "Fix/FreshNames.h"
#include "Fix/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace synclint::fix {

static bool usesCapitals(const FunctionDecl &Function) {
  int Balance = 0;
  for (const Decl *D : Function.decls())
    if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->getIdentifier()) {
      // N and TILE are written so in every convention.
      StringRef Name = Var->getName();
      if (llvm::any_of(Name, llvm::isLower))
        Balance += llvm::isUpper(Name.front()) ? 1 : -2;
    }
  return Balance > 0;
}

Names::Names(Subject &Code)
    : Code(Code), UsesCapitals(usesCapitals(Code.Function)) {}

bool Names::isFree(StringRef Name) const {
  if (Taken.contains(Name) || !Code.Vars.mentionsOf(Name).empty())
    return false;
  const IdentifierInfo &Identifier = Code.Context.Idents.get(Name);
  if (Identifier.hadMacroDefinition())
    return false;

  auto Declares = [&](const NamedDecl *D) {
    return D->getIdentifier() == &Identifier;
  };
  const Decl *Inner = &Code.Function;
  for (const DeclContext *Outer = Inner->getDeclContext();;
       Inner = cast<Decl>(Outer), Outer = Outer->getParent()) {
    if (const TemplateParameterList *List = Inner->getDescribedTemplateParams())
      if (llvm::any_of(*List, Declares))
        return false;
    if (!Outer)
      return true;
    // Around a lambda there is a function, whose names have no lookup table.
    if (Outer->isFunctionOrMethod()
            ? llvm::any_of(Outer->decls(),
                           [&](const Decl *D) {
                             return isa<NamedDecl>(D) &&
                                    Declares(cast<NamedDecl>(D));
                           })
            : !Outer->getRedeclContext()->lookup(&Identifier).empty())
      return false;
  }
}

std::string Names::numbered(StringRef Stem) const {
  for (unsigned Number = 2;; ++Number)
    if (std::string Name = Stem.str() + std::to_string(Number); isFree(Name))
      return Name;
}

std::string Names::invent(ArrayRef<StringRef> Wishes) {
  SmallVector<std::string> Styled(Wishes.begin(), Wishes.end());
  if (UsesCapitals)
    for (std::string &Wish : Styled)
      Wish.front() = llvm::toUpper(Wish.front());
  const std::string *Free =
      llvm::find_if(Styled, [&](StringRef Name) { return isFree(Name); });
  std::string Name = Free == Styled.end() ? numbered(Styled.front()) : *Free;
  Taken.insert(Name);
  return Name;
}

bool Names::wouldClash(const NamedDecl *D, Span Arm) const {
  return Taken.contains(D->getName()) ||
         llvm::any_of(Code.Vars.mentionsOf(D->getName()),
                      [&](const Mention &M) {
                        if (Arm.contains(M.Offset))
                          return false;
                        Span Scope = Code.Vars.scopeOf(M.Target);
                        return Scope.End == 0 || Scope.contains(Arm.Begin);
                      });
}

void Names::liftOut(const NamedDecl *D, Span Arm) {
  if (const auto *Decomposed = dyn_cast<DecompositionDecl>(D))
    for (const BindingDecl *Binding : Decomposed->bindings())
      liftOut(Binding, Arm);
  if (!D->getIdentifier())
    return;
  if (!wouldClash(D, Arm)) {
    Taken.insert(D->getName());
    return;
  }

  std::string Name = numbered(D->getName());
  Taken.insert(Name);
  for (const Mention &M : Code.Vars.mentionsOf(D)) {
    const SourceManager &Sources = Code.Context.getSourceManager();
    SourceLocation Spelling = Sources.getSpellingLoc(M.Loc);
    Span Token = Code.Source.spanOf(Spelling);
    bool IsInArm = Spelling == Code.Source.locationAt(Token.Begin) &&
                   Arm.contains(Token.Begin);
    if (!M.Target || !IsInArm || !isa<VarDecl, BindingDecl>(D))
      Code.refuse(Obstacle::NameClash, D->getLocation());
    // An implicit capture stands at the lambda's `=` or `&`.
    else if (Code.Source.original(Token) == D->getName())
      Code.Source.rename(Token, Name);
  }
}

} // namespace synclint::fix
