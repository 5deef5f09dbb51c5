//===- Configuration.h - The contents of a .synclint.yaml -------*- C++ -*-===//

#ifndef SYNCLINT_CONFIG_CONFIGURATION_H
#define SYNCLINT_CONFIG_CONFIGURATION_H

#include "Core/Options.h"
#include "Core/Result.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <vector>

namespace synclint {

/// Default values stand for having no file. See docs/configuration.md.
struct Configuration {
  /// The file's absolute path.
  std::string Path;
  Options Analysis;
  /// Compiler flags, with the paths in them made absolute.
  std::vector<std::string> Flags;
  /// Globs, relative to the file's folder.
  std::vector<std::string> Exclude;
  /// Template argument lists, by the qualified name of a kernel.
  std::map<std::string, std::vector<std::string>> Instantiations;

  /// Whether Exclude matches \p AbsolutePath or a folder above it.
  bool excludes(llvm::StringRef AbsolutePath) const;

  /// C++ to append to \p Source, which instantiates those of the configured
  /// kernels that it declares. Usually empty.
  std::string instantiationsFor(llvm::StringRef Source) const;
};

/// A fault at a place in a configuration file.
class ConfigurationError : public llvm::ErrorInfo<ConfigurationError> {
public:
  explicit ConfigurationError(Note Fault) : Fault(std::move(Fault)) {}
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static char ID;
  Note Fault;
};

/// The buffer's name is the file's absolute path. Fails with a
/// ConfigurationError.
llvm::Expected<Configuration> parseConfiguration(llvm::MemoryBufferRef Buffer);

/// The compiler flags \p Words, with their paths taken relative to \p Folder.
std::vector<std::string> anchorFlags(llvm::ArrayRef<std::string> Words,
                                     llvm::StringRef Folder);

/// Reads X[,Y[,Z]].
llvm::Expected<BlockShape> parseBlockShape(llvm::StringRef Text);

} // namespace synclint

#endif
