//===- Conditionals.h - What stands under #if -------------------*- C++ -*-===//

#ifndef SYNCLINT_FIX_CONDITIONALS_H
#define SYNCLINT_FIX_CONDITIONALS_H

#include "Fix/SourceText.h"
#include "llvm/ADT/StringSet.h"

namespace synclint::fix {

/// Says which text another configuration could replace while the function
/// under repair stays. Include guards and the conditionals around the function
/// itself do not count, and system headers are taken as they are.
class Conditionals {
public:
  Conditionals(const clang::ASTContext &Context,
               clang::SourceLocation Function);

  /// Whether \p Range stands under a conditional, or holds one.
  bool isConditional(clang::SourceRange Range) const;
  /// Whether the token at \p Loc came through a macro that is defined under a
  /// conditional or on the command line.
  bool isFromConditionalMacro(clang::SourceLocation Loc) const;

private:
  struct Definition {
    Span Where;
    llvm::StringRef Name;
  };
  struct Outline {
    std::vector<Span> Arms;
    std::vector<Definition> Definitions;
    /// The macros that one of the arms defines or undefines.
    llvm::StringSet<> ConditionalMacros;

    bool overlapsArm(Span Where) const;
  };

  const Outline &outlineOf(clang::FileID File) const;
  bool isConditionalDefinition(clang::SourceLocation Spelling) const;

  const clang::ASTContext &Context;
  const clang::SourceManager &Sources;
  /// The function's offset in its file, and that of each #include on the way.
  llvm::SmallVector<clang::FileIDAndOffset> Path;
  mutable std::map<clang::FileID, Outline> Outlines;
};

} // namespace synclint::fix

#endif
