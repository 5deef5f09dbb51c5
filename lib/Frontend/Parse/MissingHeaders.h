//===- MissingHeaders.h - Looks further for missing headers -----*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_PARSE_MISSINGHEADERS_H
#define SYNCLINT_FRONTEND_PARSE_MISSINGHEADERS_H

#include "Frontend/Files/Dependencies.h"
#include "Frontend/Parse/ParseRecorder.h"

namespace synclint {

/// Whether an editor has precompiled the #include at \p Hash, and only repeats
/// its callbacks.
bool isInPreamble(clang::SourceLocation Hash, const clang::Preprocessor &PP);

/// Includes the nearest header of that name in the repository, or else a
/// built-in stand-in. Each choice adds a line to \p Details.
HeaderRecovery findMissingHeaders(clang::Preprocessor &PP, Repository &Repo,
                                  RecordingFileSystem &Disk,
                                  std::vector<std::string> &Details);

/// The submodules that are not checked out and that seem to be where the
/// missing headers are, going by their names and the search path.
std::vector<std::string>
submodulesHolding(llvm::ArrayRef<ParseLog::MissingInclude> Missing,
                  llvm::ArrayRef<std::string> ClangFlags,
                  const Repository &Repo, llvm::vfs::FileSystem &FS);

} // namespace synclint

#endif
