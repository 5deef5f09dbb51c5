//===- CheckFile.h - Parses one file and analyses it ------------*- C++ -*-===//

#ifndef SYNCLINT_PIPELINE_CHECKFILE_H
#define SYNCLINT_PIPELINE_CHECKFILE_H

#include "Core/Linking.h"
#include "Core/Options.h"
#include "Frontend/Files/Dependencies.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>
#include <vector>

namespace synclint {

struct FileRequest {
  /// A source or a header, whatever its extension. Absolute, or relative to the
  /// working directory.
  std::string File;
  /// Absolute. Empty for that of the process.
  std::string WorkingDirectory;
  /// nvcc's, hipcc's or Clang's flags, or a whole command from a database.
  std::vector<std::string> Flags;
  /// Text to read in place of a file, which need not exist. Keyed as File is.
  std::map<std::string, std::string> Contents;
  /// A folder for the precompiled headers of this build of synclint, made on
  /// demand; empty for none. Every file in it may be deleted at any time. Using
  /// one renews its modification time, and the caller bounds the folder's size.
  std::string CacheDirectory;
  Options Analysis;
  Imports Given;
  /// Asks for this code in place of an analysis.
  std::optional<ExportKind> Export;
};

struct FileResult {
  /// Merged over the architectures. File names in it are absolute.
  Result Analysis;
  /// Lines for -v: the toolkit, the architectures, headers that were looked
  /// for.
  std::vector<std::string> Details;
  /// The same synclint gives the same result for an equal request while these
  /// hold and environmentKey() is the same.
  std::vector<Dependency> Dependencies;
  /// The files whose code was analysed: not system headers, nor files that were
  /// only scanned.
  std::set<std::string> UserFiles;
  Linkage Links;
  std::optional<ExportedCode> Exported;
};

/// Parses the file for each architecture that it tells apart, and with any
/// macros that its kernels stand behind, and analyses it. Fails only if nothing
/// could be parsed, as when the file is unreadable or a flag is wrong. Prints
/// nothing. Clang may crash or hang on bad input.
llvm::Expected<FileResult> checkFile(const FileRequest &Request);

} // namespace synclint

#endif
