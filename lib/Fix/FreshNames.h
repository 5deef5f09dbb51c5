//===- FreshNames.h - Names that clash with nothing -------------*- C++ -*-===//

#ifndef SYNCLINT_FIX_FRESHNAMES_H
#define SYNCLINT_FIX_FRESHNAMES_H

#include "Fix/Subject.h"
#include "llvm/ADT/StringSet.h"

namespace synclint::fix {

class Names {
public:
  explicit Names(Subject &Code);

  /// The first of \p Wishes that is free, or else the first with a number. It
  /// starts with a capital if the function's own variables do.
  std::string invent(llvm::ArrayRef<llvm::StringRef> Wishes);
  /// Frees a name that was invented and then not needed.
  void release(llvm::StringRef Name) { Taken.erase(Name); }

  /// Prepares \p D, declared directly in \p Arm, for the arm's braces to go. It
  /// is renamed if it would then hide or redeclare another name.
  void liftOut(const clang::NamedDecl *D, Span Arm);

private:
  bool isFree(llvm::StringRef Name) const;
  std::string numbered(llvm::StringRef Stem) const;
  bool wouldClash(const clang::NamedDecl *D, Span Arm) const;

  Subject &Code;
  bool UsesCapitals;
  /// The names that were invented or lifted.
  llvm::StringSet<> Taken;
};

} // namespace synclint::fix

#endif
