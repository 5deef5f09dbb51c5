//===- Completion.h - Makes C++ of source with placeholders -----*- C++ -*-===//
//
// A kernel that depends on placeholders becomes a template over them, which is
// never instantiated, so the analysis takes them as unknown constants and
// types:
//
//   #define N ${size}                 #define N unknown_size
//   __global__ void k() {...}   =>    template <int unknown_size>
//                                     __global__ void k() {...}
//
// Elsewhere, and in a kernel that the source itself launches, the same names
// find an `extern __constant__` variable or an alias of a real type. C++ wants
// a constant in a few places that decide nothing; those are rewritten.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_EMBEDDED_COMPLETION_H
#define SYNCLINT_EMBEDDED_COMPLETION_H

#include "Embedded/TracedText.h"

namespace synclint::embedded {

struct Choices {
  /// What an unknown type is outside templates.
  llvm::StringRef StandInType = "float";
  /// Bit N is the outcome of the Nth `#if` condition that a placeholder
  /// decides.
  unsigned Conditions = 0;
};

struct Completion {
  struct Remark {
    /// In the file, as TracedText::Origins are.
    unsigned Origin = 0;
    std::string Message;
  };
  struct Gap {
    Remark Cause;
    /// The part of Source that is the function with unknown statements.
    unsigned Begin = 0, End = 0;
  };

  TracedText Source;
  std::vector<Remark> Assumptions;
  std::vector<Gap> Gaps;
  /// How many bits of Choices::Conditions matter.
  unsigned Conditions = 0;
  bool UsesStandInType = false;
};

Completion complete(const TracedText &Source, const Choices &Chosen);

} // namespace synclint::embedded

#endif
