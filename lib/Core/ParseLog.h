//===- ParseLog.h - What the AST does not record ----------------*- C++ -*-===//

#ifndef SYNCLINT_CORE_PARSELOG_H
#define SYNCLINT_CORE_PARSELOG_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"
#include <set>
#include <string>
#include <vector>

namespace synclint {

struct ParseLog {
  struct Error {
    clang::SourceLocation Loc;
    std::string Message;
    /// The points of instantiation that led here, innermost first.
    std::vector<clang::SourceLocation> InstantiatedAt;
    /// Whether it is an #error.
    bool IsRefusal = false;
  };
  struct MissingInclude {
    clang::SourceLocation Loc;
    std::string Name;
  };
  /// A region that #if left out, though a build may compile it.
  struct Omission {
    /// Its directive.
    clang::SourceLocation Loc;
    /// What to tell the user, if it has a sync point.
    std::string Assumption;
    bool HasSyncPoint = false;
    /// The words in it that could name a function.
    std::set<llvm::StringRef> Callees;
    /// The uses of the macros in which only its definition has a sync point.
    std::vector<clang::SourceLocation> MacroUses;
  };

  /// Other than missing includes, and errors that only Clang sees in code that
  /// nvcc accepts and that leave the AST whole.
  std::vector<Error> Errors;
  std::vector<MissingInclude> MissingIncludes;
  /// What #if left out of files other than system headers.
  std::vector<clang::SourceRange> SkippedRanges;
  std::vector<Omission> Omissions;
  /// The files that were parsed, other than system headers.
  std::vector<clang::FileID> Files;
  /// The user's macros that can expand to a sync point or to a kernel's head.
  llvm::DenseSet<llvm::StringRef> SyncMacros, KernelMacros;
  /// Those that are not checked out, and may hold the missing headers.
  std::vector<std::string> AbsentSubmodules;
  /// Whether the lanes of a warp run in lockstep: on AMD's GPUs, and on
  /// NVIDIA's before sm_70 if the build names one. Never for a guess.
  bool IsLockstep = false;
};

} // namespace synclint

#endif
