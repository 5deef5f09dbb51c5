//===- FileParser.h - Parses a file as well as it can be --------*- C++ -*-===//

#ifndef SYNCLINT_PIPELINE_FILEPARSER_H
#define SYNCLINT_PIPELINE_FILEPARSER_H

#include "Frontend/Arch/TokenScanner.h"
#include "Frontend/Arch/UserSource.h"
#include "Frontend/Command/DeviceCommand.h"
#include "Frontend/Precompile/HeaderCache.h"
#include "llvm/ADT/StringSet.h"

namespace synclint {

/// What tells one parse of a file from another.
struct Target {
  std::string Architecture;
  /// -D flags besides those of the command.
  std::vector<std::string> Definitions;
};

struct ParsedFile {
  std::unique_ptr<Compilation> Unit;
  std::unique_ptr<UserSource> Source;
};

/// Some errors come from a guess of ours, or from something that nvcc accepts.
/// Each kind has a remedy, which is kept unless the file then has more errors.
class FileParser {
public:
  FileParser(llvm::StringRef File, const DeviceCommand &Command,
             Workspace &Files, Repository &Repo,
             llvm::StringRef CacheDirectory);

  /// The result must be destroyed before the next call.
  llvm::Expected<ParsedFile> parse(const Target &For);
  /// Preprocesses the file as it is written.
  llvm::Expected<TokenDigest> scan(const Target &For);

private:
  enum Remedy : uint8_t {
    OwnLibraries,
    ImpliedHeaders,
    DeviceSpecifiers,
    NewerStandard,
    RelocatableCode,
    HonourNDebug,
    LibrariesInPlace,
  };

  using Remedies = std::set<Remedy>;

  /// \p AfterLibraries gets the headers that follow those of the libraries.
  CompilationSetup setUp(const Target &For, const Remedies &With,
                         std::vector<ForcedHeader> &AfterLibraries);
  llvm::Expected<TokenDigest> scan(const Target &For, const Remedies &With);
  bool readsAsWritten(const Target &For);
  llvm::Expected<std::unique_ptr<Compilation>> parseOnce(const Target &For);
  llvm::Expected<std::unique_ptr<Compilation>>
  parseWithRemedies(const Target &For);
  void noteSinks(const Compilation &Unit);
  std::optional<Remedy> nextRemedy(const Compilation &Unit) const;
  std::string addHeader(const std::string &Text);
  void noteImpliedHeaders(const Compilation &Unit);
  bool disguiseSharedVariables(const Compilation &Unit);
  bool supplyTemplateKeywords(const Compilation &Unit);

  std::string File;
  const DeviceCommand &Command;
  Workspace &Files;
  Repository &Repo;
  HeaderCache Cache;
  TokenScanner Scanner;
  /// The paths of the libraryLayers() that are not empty.
  std::optional<std::string> StandardLibrary;
  std::vector<std::string> GpuLibraries;
  /// The headers that the file seems to need and not to include.
  std::set<llvm::StringRef> Implied;
  /// The macros that are taken for `__host__ __device__`.
  std::set<std::string> Specifiers;
  /// The members that lack `template`, by the macro that stands for each.
  std::map<std::string, std::string> TemplateNames;
  llvm::StringSet<> ErrorsOfMain;
  Remedies Tried, Applied;
  /// Whether the leadingIncludes() can be precompiled.
  bool MayTakeIncludes;
};

} // namespace synclint

#endif
