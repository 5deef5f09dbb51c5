//===- Annotations.h - synclint's comments in source ------------*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_AST_ANNOTATIONS_H
#define SYNCLINT_LOWERING_AST_ANNOTATIONS_H

#include "IR/Scope.h"
#include "clang/AST/ASTContext.h"
#include <map>

namespace synclint {

/// Reads `// synclint: uniform(SCOPE)`, which applies to what is declared on
/// its line or, if it stands alone, on the next line of code.
class Annotations {
public:
  Annotations(const clang::ASTContext &Context, unsigned WarpSize)
      : Context(Context), WarpSize(WarpSize) {}

  std::optional<Scope> uniformScope(const clang::Decl &D);

  /// The comments seen so far that start like ours but mean nothing.
  llvm::ArrayRef<clang::SourceLocation> malformed() const { return Malformed; }

private:
  using ScopeByLine = std::map<unsigned, Scope>;
  const ScopeByLine &read(clang::FileID File);
  std::optional<Scope> findScopeAt(clang::SourceLocation Loc);
  std::optional<Scope> scopeAt(clang::SourceLocation Loc);

  const clang::ASTContext &Context;
  unsigned WarpSize;
  std::map<clang::FileID, ScopeByLine> Files;
  /// The instances of a template all ask about the same places.
  llvm::DenseMap<clang::SourceLocation, std::optional<Scope>> Places;
  std::vector<clang::SourceLocation> Malformed;
};

} // namespace synclint

#endif
