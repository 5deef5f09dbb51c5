//===- FileParser.h - Parses a file as well as it can be --------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_FILEPARSER_H
#define SYNCLINT_FRONTEND_FILEPARSER_H

#include "Frontend/DeviceCommand.h"
#include "Frontend/HeaderCache.h"
#include "llvm/ADT/StringSet.h"

namespace synclint {

/// Some errors come from a guess of ours, or from something that nvcc accepts.
/// Each kind has a remedy, which is kept unless the file then has more errors.
class FileParser {
public:
  FileParser(llvm::StringRef File, const DeviceCommand &Command,
             Workspace &Files, Repository &Repo,
             llvm::StringRef CacheDirectory);

  /// The result must be destroyed before the next call. To borrow libraries is
  /// to read them as the main architecture does, unless that adds errors, and
  /// so to share its precompiled headers.
  llvm::Expected<std::unique_ptr<Compilation>>
  parse(llvm::StringRef Architecture, bool MayBorrowLibraries = false);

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

  llvm::Expected<std::unique_ptr<Compilation>>
  parseOnce(llvm::StringRef Architecture);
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
  std::set<Remedy> Tried, Applied;
  /// Whether the leadingIncludes() can be precompiled.
  bool MayTakeIncludes;
};

} // namespace synclint

#endif
