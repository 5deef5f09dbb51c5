//===- Phrasing.h - The text of new expressions -----------------*- C++ -*-===//

#ifndef SYNCLINT_FIX_PHRASING_H
#define SYNCLINT_FIX_PHRASING_H

#include "Fix/Listing.h"
#include "Fix/Subject.h"

namespace synclint::fix {

/// Whether \p E needs parentheses as an operand of `&&`.
bool bindsLooserThanAnd(const clang::Expr *E);

/// `When && Condition`, fit to be assigned to a bool.
std::string conditionText(const Subject &Code, const Guard &When,
                          const clang::Expr *Condition);
/// `When && !Condition`, as one would write it: `i < n` for `i >= n`.
std::string negationText(const Subject &Code, const Guard &When,
                         const clang::Expr *Condition);

/// The type without qualifiers, as `Type()` can have it.
std::string typeText(const Subject &Code, clang::QualType Type);

/// Zero, as the initialiser of a scalar variable.
std::string zeroText(const Subject &Code, const clang::VarDecl *Var);

/// Adds the edits after which only the threads of \p When evaluate the
/// initialiser of \p Var, and the others get zero. False if that is impossible.
bool guardInitialiser(const Subject &Code, const Guard &When,
                      const clang::VarDecl *Var,
                      llvm::SmallVectorImpl<TextEdit> &Edits);

} // namespace synclint::fix

#endif
