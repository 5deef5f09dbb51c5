//===- Configurations.h - What another -D can change ------------*- C++ -*-===//
//
// The AST shows one configuration of the source, and a repair has to be right
// in all. So it may not rest on a type or value that *varies*: one that comes,
// through any chain of declarations, from a conditional macro or from a
// declaration under #if. A dependent type varies too.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FIX_CONFIGURATIONS_H
#define SYNCLINT_FIX_CONFIGURATIONS_H

#include "Fix/Conditionals.h"
#include "clang/AST/TypeLoc.h"

namespace synclint::fix {

/// The type that \p D, or a function's result, is declared with, without
/// qualifiers, pointers, references and bounds. Null if none is written.
clang::TypeLoc baseTypeOf(const clang::DeclaratorDecl *D);

class Configurations : public Conditionals {
public:
  using Conditionals::Conditionals;

  /// Whether \p S itself comes from a conditional macro, and so could be
  /// anything.
  bool isReplaceable(const clang::Stmt *S) const;
  /// Whether that holds for any part of \p S.
  bool holdsReplaceable(const clang::Stmt *S) const;

  bool typeVaries(const clang::Expr *E) const;
  bool typeVaries(const clang::DeclaratorDecl *D) const;
  /// Whether \p Type varies even with the template arguments held fixed.
  bool isConfigured(clang::TypeLoc Type) const;
  /// For an expression that is constant here.
  bool valueVaries(const clang::Expr *E) const;
};

} // namespace synclint::fix

#endif
