//===- DeclarationsInUse.h - What the parsed code relies on -----*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_DECLARATIONSINUSE_H
#define SYNCLINT_FRONTEND_DECLARATIONSINUSE_H

#include "Frontend/Inventory.h"
#include "Frontend/UserSource.h"
#include "clang/AST/DeclTemplate.h"

namespace synclint {

/// Most of what a template library declares is of no use to any one file, which
/// is then the same without it. Functions are left to DeviceOutline.
class DeclarationsInUse {
public:
  DeclarationsInUse(llvm::ArrayRef<WrittenDecl> Written,
                    clang::ExternalASTSource *Precompiled,
                    const UserSource &Source);

  /// Whether \p Code has one of them in it, or is part of a class template.
  bool overlaps(llvm::ArrayRef<RawToken> Code) const;

  bool isInPattern(const RawToken &Place) const { return patternAround(Place); }
  /// The name of the class template around \p Place, if nothing is instantiated
  /// from that definition.
  std::optional<llvm::StringRef> idlePatternAround(const RawToken &Place) const;

private:
  /// The classes that one macro writes share their tokens, and so an entry.
  struct Pattern {
    const RawToken *First;
    llvm::SmallVector<const WrittenDecl *, 1> Classes;
  };

  const Pattern *patternAround(const RawToken &Place) const;
  bool isInstantiated(const clang::CXXRecordDecl &Class) const;
  bool isInUse(const WrittenDecl &Written) const;

  clang::ExternalASTSource *Precompiled;
  /// By their first token.
  std::multimap<const RawToken *, const WrittenDecl *> Declarations;
  /// By their last token.
  std::map<const RawToken *, Pattern> Patterns;
  mutable llvm::DenseSet<const clang::Decl *> Visited, Instantiated;
};

} // namespace synclint

#endif
