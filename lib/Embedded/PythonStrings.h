//===- PythonStrings.h - CUDA source in Python strings ----------*- C++ -*-===//

#ifndef SYNCLINT_EMBEDDED_PYTHONSTRINGS_H
#define SYNCLINT_EMBEDDED_PYTHONSTRINGS_H

#include "Embedded/Compiling.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace synclint::embedded {

struct PythonStrings {
  /// The strings that mention device code, with `${...}` for what is unknown.
  std::vector<CompiledString> Strings;
  /// Why there may be others.
  std::optional<std::string> Problem;
  /// The modules that the strings take unknown values from, such as `..a.b`.
  std::vector<std::string> Imports;
};

/// Has python3 parse \p Program, with the scripts in Python/. None of the
/// program is run or imported. Fails if there is no python3 that works.
llvm::Expected<PythonStrings> findPythonStrings(llvm::StringRef Program);

} // namespace synclint::embedded

#endif
