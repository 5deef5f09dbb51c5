//===- SourceKind.h - Which files hold GPU code -----------------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_SOURCEKIND_H
#define SYNCLINT_DRIVER_SOURCEKIND_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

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

/// A quick look that errs towards finding signs. \p Text ends in a null.
GpuSigns findGpuSigns(SourceKind Kind, llvm::StringRef Text);

} // namespace synclint

#endif
