//===- PortabilityLayers.h - Kokkos, RAJA and the like ----------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_PARSE_PORTABILITYLAYERS_H
#define SYNCLINT_FRONTEND_PARSE_PORTABILITYLAYERS_H

#include "Core/ParseLog.h"
#include "Core/Result.h"
#include <optional>

namespace clang {
class Preprocessor;
} // namespace clang

namespace synclint {

/// Whether a portability layer marks device code with the macro \p Name.
bool isPortabilityMacro(llvm::StringRef Name);

/// A layer that is missing, or is set up for the host alone, leaves its users'
/// device code out of the parse without an error. Finds the first such code in
/// \p Files, and says what to do.
std::optional<Note> findInactiveLayer(clang::Preprocessor &PP,
                                      const ParseLog &Log,
                                      llvm::ArrayRef<clang::FileID> Files);

} // namespace synclint

#endif
