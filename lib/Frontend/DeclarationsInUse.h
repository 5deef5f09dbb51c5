//===- DeclarationsInUse.h - What the parsed code relies on -----*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_DECLARATIONSINUSE_H
#define SYNCLINT_FRONTEND_DECLARATIONSINUSE_H

#include "Frontend/UserSource.h"
#include "clang/AST/DeclTemplate.h"
#include <set>

namespace synclint {

/// Most of what a template library declares is of no use to any one file, which
/// is then the same without it. Functions are left to DeviceOutline.
class DeclarationsInUse {
public:
  DeclarationsInUse(clang::ASTContext &Context, const UserSource &Source);

  /// Whether \p Code has one of them in it, or is part of a class template.
  bool overlaps(llvm::ArrayRef<RawToken> Code) const;

  /// A class template or a partial specialization, as it is written.
  struct Pattern {
    const RawToken *First;
    llvm::StringRef Name;
    bool IsInUse = false;
  };
  const Pattern *patternAround(const RawToken &Place) const;

private:
  void visit(const clang::Decl &D);
  void visitPattern(const clang::CXXRecordDecl &Pattern,
                    const clang::ClassTemplateDecl &Template);
  void add(const clang::Decl &D);

  const UserSource &Source;
  std::set<const RawToken *> Places;
  /// By their last token.
  std::map<const RawToken *, Pattern> Patterns;
  llvm::DenseSet<const clang::Decl *> Visited, Instantiated;
};

} // namespace synclint

#endif
