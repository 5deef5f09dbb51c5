//===- Variables.h - Where a function uses each name ------------*- C++ -*-===//

#ifndef SYNCLINT_FIX_VARIABLES_H
#define SYNCLINT_FIX_VARIABLES_H

#include "Fix/SourceText.h"
#include "Fix/Syntax.h"
#include "clang/AST/ParentMap.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace synclint::fix {

/// One occurrence of a name.
struct Mention {
  enum class Use : uint8_t {
    Declaration,
    Read,
    Write,
    /// A pointer or reference to const is taken.
    Borrow,
    /// A pointer or reference is taken, so a write may happen anywhere.
    Escape,
  };

  /// Null if the AST does not say, as in a type or in what #if left out.
  const clang::NamedDecl *Target;
  clang::SourceLocation Loc;
  unsigned Offset;
  Use Kind;
};

class Variables {
public:
  Variables(const clang::FunctionDecl &Function, const SourceText &Source);

  llvm::ArrayRef<Mention> mentionsOf(llvm::StringRef Name) const;
  /// Includes mentions of its name that may or may not mean it.
  llvm::SmallVector<Mention> mentionsOf(const clang::NamedDecl *D) const;

  /// Where a local name is visible. Empty for any other.
  Span scopeOf(const clang::NamedDecl *D) const;
  /// Whether it is an automatic variable or a parameter of this function.
  bool isOwn(const clang::VarDecl *Var) const;
  bool isAddressTaken(const clang::VarDecl *Var) const;
  bool mayChangeIn(const clang::VarDecl *Var, Span Where) const;
  bool neverChanges(const clang::VarDecl *Var) const;

  /// Its type or, if that is dependent, its type in each instantiation.
  llvm::SmallVector<clang::QualType> typesOf(const clang::VarDecl *Var) const;

  const clang::Stmt *parentOf(const clang::Stmt *S) const {
    return Parents.getParent(S);
  }

private:
  void add(const clang::NamedDecl *D, clang::SourceLocation Loc,
           Mention::Use Kind);
  void addDeclaration(const clang::NamedDecl *D, Span Scope);
  void addMentionsIn(const clang::Stmt *S);
  void addUnresolvedMentions();
  Mention::Use classify(const clang::Expr *E) const;

  const clang::FunctionDecl &Function;
  const SourceText &Source;
  clang::ParentMap Parents;
  llvm::StringMap<std::vector<Mention>> ByName;
  llvm::DenseMap<const clang::NamedDecl *, Span> Scopes;
  llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<clang::QualType>>
      InstantiatedTypes;
};

} // namespace synclint::fix

#endif
