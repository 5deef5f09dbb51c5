//===- FileParser.h - Parses a file as well as it can be --------*- C++ -*-===//

#ifndef SYNCLINT_PIPELINE_FILEPARSER_H
#define SYNCLINT_PIPELINE_FILEPARSER_H

#include "Frontend/Arch/TokenScanner.h"
#include "Frontend/Arch/UserSource.h"
#include "Frontend/Parse/Remedies.h"
#include "Frontend/Precompile/HeaderCache.h"

namespace synclint {

/// What tells one parse of a file from another.
struct Target {
  std::string Architecture;
  /// -D flags besides those of the command.
  std::vector<std::string> Definitions;
  /// The user's code is read as the host's compiler reads it.
  bool IsHostPass = false;
};

struct ParsedFile {
  std::unique_ptr<Compilation> Unit;
  std::unique_ptr<UserSource> Source;
};

/// Parses again as long as the errors have Remedies.
class FileParser {
public:
  FileParser(llvm::StringRef File, const DeviceCommand &Command,
             Workspace &Files, Repository &Repo,
             llvm::StringRef CacheDirectory);

  /// The result must be destroyed before the next call.
  llvm::Expected<ParsedFile> parse(const Target &For);
  /// Preprocesses the file as it is written.
  llvm::Expected<TokenDigest> scan(const Target &For);
  unsigned scanCount() const { return Scans; }

private:
  /// \p AfterLibraries gets the headers that follow those of the libraries.
  CompilationSetup setUp(const Target &For, const Guesses &With,
                         std::vector<ForcedHeader> &AfterLibraries);
  llvm::Expected<TokenDigest> scan(const Target &For, const Guesses &With);
  bool readsAsWritten(const Target &For);
  llvm::Expected<std::unique_ptr<Compilation>> parseOnce(const Target &For);
  llvm::Expected<std::unique_ptr<Compilation>>
  parseWithRemedies(const Target &For);
  void noteSinks(const Compilation &Unit);
  std::string addHeader(const std::string &Text);

  std::string File;
  const DeviceCommand &Command;
  Workspace &Files;
  Repository &Repo;
  HeaderCache Cache;
  TokenScanner Scanner;
  /// The paths of the libraryLayers() that are not empty.
  std::optional<std::string> StandardLibrary;
  std::vector<std::string> GpuLibraries;
  Remedies Fixes;
  /// Whether the leadingIncludes() can be precompiled.
  bool MayTakeIncludes;
  unsigned Scans = 0;
};

} // namespace synclint

#endif
