//===- UserDeclIndex.h - The user's part of a parse -------------*- C++ -*-===//
//
// Looking for the user's code in precompiled headers would load all of the
// libraries, so it is listed when they are made.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_PARSE_USERDECLINDEX_H
#define SYNCLINT_FRONTEND_PARSE_USERDECLINDEX_H

#include "Core/ParseLog.h"
#include "clang/AST/ExternalASTSource.h"
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class ASTReader;
class ASTWriter;
} // namespace clang

namespace synclint {

/// Whether \p Loc is in a file that the user wrote, and is no system header.
bool isInUsersFile(clang::SourceLocation Loc,
                   const clang::SourceManager &Sources);

/// Nothing in it is from a system header, but for instantiations of kernels.
struct UserDeclIndex {
  /// Each inclusion of a file.
  std::vector<clang::FileID> Files;
  /// What #if left out.
  std::vector<clang::SourceRange> SkippedRanges;
  std::vector<ParseLog::MissingInclude> MissingIncludes;
  /// Where missing headers were found, for -v.
  std::vector<std::string> Details;
  /// The functions, in the order in which they were instantiated. A template
  /// lists them in the order of loading, which would depend on the cache.
  std::vector<clang::Decl *> Instantiations;
  /// Likewise, the classes and variables.
  std::vector<clang::Decl *> OtherInstantiations;
  /// The functions, variables and classes that are defined in namespaces, and
  /// the bodies and initializers in patterns.
  std::vector<clang::Decl *> Definitions;

  /// Adds \p D if it was just instantiated.
  void noteDefinition(clang::Decl &D);
  /// Adds the files and declarations that were not precompiled.
  void addParsed(clang::ASTContext &Context);

  /// For after \p Writer has written the precompiled header.
  std::string encode(clang::ASTWriter &Writer,
                     const clang::SourceManager &Sources) const;
  /// \p Bytes belong to the topmost of the precompiled headers.
  static UserDeclIndex decode(llvm::StringRef Bytes, clang::ASTReader &Reader);

private:
  void add(clang::Decl &D, bool InClass);
};

} // namespace synclint

#endif
