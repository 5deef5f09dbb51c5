//===- TokenScanner.h - What the preprocessor makes of a file ---*- C++ -*-===//
//
// A macro can depend on the architecture, or on the order of includes, in any
// number of steps, so the only sure way to compare two set-ups is to preprocess
// for both. That is many times as quick as a parse, since only the directives
// of libraries have to be read.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_ARCH_TOKENSCANNER_H
#define SYNCLINT_FRONTEND_ARCH_TOKENSCANNER_H

#include "Frontend/Parse/Compilation.h"
#include "clang/Basic/FileManager.h"
#include "llvm/ADT/StringSet.h"

namespace synclint {

/// The user's code after preprocessing.
struct TokenDigest {
  /// A hash for each line, of its place and its tokens, and one for each range
  /// that #if left out. Sorted, without repeats.
  std::vector<uint64_t> Lines;
  size_t TokenCount = 0;
  /// Whether an #error fired.
  bool IsRefused = false;
  /// False only if every other architecture gives the same Lines.
  bool MayVary = true;
  /// The user's macros that the directives of libraries looked at.
  std::set<std::string> LibrarySettings;
  /// The offsets between which #if left text out, for each file that was read.
  llvm::StringMap<std::vector<std::pair<unsigned, unsigned>>> Skipped;

  bool compiles(llvm::StringRef File, unsigned Offset) const;
};

class TokenScanner {
public:
  /// With \p SkipsSubmodules, the code of submodules counts as a library's.
  TokenScanner(llvm::StringRef File, Workspace &Files, Repository &Repo,
               bool SkipsSubmodules);
  ~TokenScanner();

  llvm::Expected<TokenDigest> scan(const CompilationSetup &Setup);

  /// Functions whose arguments cannot change a verdict, since they only print
  /// them or never return. The architecture's number, as a whole argument of
  /// one, is left out of digests.
  llvm::StringSet<> Sinks = {"printf"};

private:
  class LibraryDirectives;

  std::string File;
  Workspace &Files;
  Repository &Repo;
  std::function<bool(llvm::StringRef)> IsLibrary;
  /// These two outlast a scan, so that each file is read once.
  llvm::IntrusiveRefCntPtr<clang::FileManager> Manager;
  std::unique_ptr<LibraryDirectives> Libraries;
  /// Once a scan fails to show that the code is alike, the rest do not try.
  bool HasVaried = false;
};

} // namespace synclint

#endif
