//===- UserSource.h - The user's files as they are written ------*- C++ -*-===//
//
// The AST lacks what #if left out, so code that must see that reads tokens.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_ARCH_USERSOURCE_H
#define SYNCLINT_FRONTEND_ARCH_USERSOURCE_H

#include "Support/RawTokens.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace synclint {

class Compilation;
class Repository;

struct UserFile {
  /// Its first inclusion.
  clang::FileID Id;
  llvm::StringRef Name, Text;
  std::vector<RawToken> Tokens;

  unsigned offsetOf(const RawToken &Token) const {
    return Token.Text.data() - Text.data();
  }
};

/// The text from a conditional directive to the next one at its depth.
struct ConditionalRegion {
  const UserFile *File = nullptr;
  /// Without the `#`.
  llvm::ArrayRef<RawToken> Directive;
  /// Includes the regions that are nested in it.
  llvm::ArrayRef<RawToken> Body;
  /// The region around it, and the one before it in its #if. Each may be null.
  const ConditionalRegion *Parent = nullptr, *Previous = nullptr;
  /// Whether any inclusion of its file compiled it.
  bool IsCompiled = false;
  bool IsIncludeGuard = false;
};

struct WrittenMacro {
  /// What follows the name.
  llvm::ArrayRef<RawToken> Body;
  /// The innermost region around it, or null.
  const ConditionalRegion *Region = nullptr;
};

/// The files of one parse, other than system headers and submodules.
class UserSource {
public:
  UserSource(const Compilation &Unit, const Repository &Repo);
  UserSource(const UserSource &) = delete;

  const std::deque<UserFile> &files() const { return Files; }
  /// A region comes before those nested in it.
  const std::deque<ConditionalRegion> &regions() const { return Regions; }
  /// Every #define in the files, compiled or not, by name.
  const auto &macros() const { return Macros; }
  llvm::ArrayRef<WrittenMacro> definitionsOf(llvm::StringRef Macro) const;
  /// The definition at the end of the parse, from wherever it came, or null.
  const clang::MacroInfo *finalDefinition(llvm::StringRef Macro) const;
  /// Whether that is from a library, and not from the user, a flag or the
  /// headers that the compiler always includes.
  bool isDefinedByLibrary(llvm::StringRef Macro) const;
  clang::SourceLocation locate(const UserFile &File,
                               const RawToken &Token) const;

  using NameSet = llvm::SetVector<llvm::StringRef>;
  /// Adds the words that the macros among \p Names can expand to.
  void addExpansions(NameSet &Names) const;
  /// The names on which it depends whether \p Region is compiled, given that
  /// its parent is.
  NameSet namesDeciding(const ConditionalRegion &Region) const;
  /// The user's macros that can expand to a token that \p Matches.
  llvm::DenseSet<llvm::StringRef>
  macrosYielding(llvm::function_ref<bool(llvm::StringRef)> Matches) const;

private:
  void readDirectives(const UserFile &File,
                      llvm::function_ref<bool(unsigned)> IsCompiledAt);

  clang::Preprocessor &PP;
  const Repository &Repo;
  std::deque<UserFile> Files;
  std::deque<ConditionalRegion> Regions;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<WrittenMacro, 1>> Macros;
};

} // namespace synclint

#endif
