//===- ConfigurationFinder.h - The .synclint.yaml of a file -----*- C++ -*-===//

#ifndef SYNCLINT_CONFIG_CONFIGURATIONFINDER_H
#define SYNCLINT_CONFIG_CONFIGURATIONFINDER_H

#include "Config/Configuration.h"
#include "llvm/ADT/StringMap.h"

namespace synclint {

/// Searches upwards from files, and reads each .synclint.yaml once. All paths
/// are absolute.
class ConfigurationFinder {
public:
  /// The nearest configuration above \p File, or else the defaults. It lives as
  /// long as the finder. Fails with a ConfigurationError.
  llvm::Expected<const Configuration &> find(llvm::StringRef File);

  /// The configuration above \p Path, at any level, that excludes it, if any.
  const Configuration *findExcluding(llvm::StringRef Path);

private:
  /// With neither member set, the folder has no configuration.
  struct Entry {
    std::optional<Configuration> Config;
    std::optional<Note> Fault;
  };

  const Entry &load(llvm::StringRef Folder);

  llvm::StringMap<Entry> Folders;
  Configuration Defaults;
};

} // namespace synclint

#endif
