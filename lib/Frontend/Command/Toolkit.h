//===- Toolkit.h - Finds the CUDA Toolkit's headers -------------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_COMMAND_TOOLKIT_H
#define SYNCLINT_FRONTEND_COMMAND_TOOLKIT_H

#include "Frontend/Command/Flags.h"

namespace synclint {

struct Toolkit {
  /// Holds cuda_runtime.h.
  std::string IncludeDirectory;
  unsigned Major = 0, Minor = 0;
};

/// The toolkit whose headers are right in \p Directory, of whatever version.
std::optional<Toolkit> toolkitHeadersIn(llvm::StringRef Directory,
                                        llvm::vfs::FileSystem &FS);

/// Looks in the places that docs/inputs.md lists. Finding none is an error only
/// if the user said where it is.
llvm::Expected<std::optional<Toolkit>> findToolkit(const CompileFlags &Flags,
                                                   llvm::vfs::FileSystem &FS);

} // namespace synclint

#endif
