//===- SourceKind.h - Which files hold GPU code -----------------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_SOURCEKIND_H
#define SYNCLINT_DRIVER_SOURCEKIND_H

#include "llvm/ADT/StringSet.h"
#include <cstdint>
#include <vector>

namespace synclint {

enum class SourceKind : uint8_t {
  GpuSource,
  GpuHeader,
  CxxSource,
  CxxHeader,
  Python,
  Notebook,
  Other,
};

/// Goes by the name's extension.
SourceKind sourceKindOf(llvm::StringRef Path);

/// Where a file shows signs of GPU code. With neither, all that it can
/// contribute is in files that it includes.
struct GpuSigns {
  bool InCode = false;
  bool InStrings = false;

  explicit operator bool() const { return InCode || InStrings; }
};

/// A project's own macros for device code, such as one for `__global__`.
class GpuMacros {
public:
  /// Reads the definitions in \p Text, which ends in a null. The order of the
  /// files does not matter.
  void learn(llvm::StringRef Text);
  bool contains(llvm::StringRef Name) const { return Names.contains(Name); }

private:
  void add(llvm::StringRef Name);

  llvm::StringSet<> Names;
  /// The other macros, by each word of their bodies.
  llvm::StringMap<std::vector<std::string>> Users;
};

/// A quick look that errs towards finding signs. \p Text ends in a null.
GpuSigns findGpuSigns(SourceKind Kind, llvm::StringRef Text,
                      const GpuMacros &Macros);

} // namespace synclint

#endif
