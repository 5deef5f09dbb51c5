//===- CxxLiterals.h - CUDA source in C++ string literals -------*- C++ -*-===//

#ifndef SYNCLINT_EMBEDDED_CXXLITERALS_H
#define SYNCLINT_EMBEDDED_CXXLITERALS_H

#include "Embedded/TracedText.h"

namespace synclint::embedded {

/// The strings in \p Text that mention device code or may be options. Literals
/// that are adjacent, or joined by `+` or `<<`, are one string, and any other
/// operand between them is a placeholder. \p Text ends in a null.
std::vector<TracedText> findCxxStrings(llvm::StringRef Text);

} // namespace synclint::embedded

#endif
