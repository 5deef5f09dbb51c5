//===- ParseLog.h - What the AST does not record ----------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_PARSELOG_H
#define SYNCLINT_CHECKS_PARSELOG_H

#include "clang/Basic/SourceLocation.h"
#include <string>
#include <vector>

namespace synclint {

struct ParseLog {
  struct Error {
    clang::SourceLocation Loc;
    std::string Message;
    /// The points of instantiation that led here, innermost first.
    std::vector<clang::SourceLocation> InstantiatedAt;
  };
  struct MissingInclude {
    clang::SourceLocation Loc;
    std::string Name;
  };

  /// Other than missing includes, and errors that only Clang sees in code that
  /// nvcc accepts and that leave the AST whole.
  std::vector<Error> Errors;
  std::vector<MissingInclude> MissingIncludes;
  /// What #if left out of files other than system headers.
  std::vector<clang::SourceRange> SkippedRanges;
};

} // namespace synclint

#endif
