//===- Region.h - The bytes that an access may touch ------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_GRAPH_REGION_H
#define SYNCLINT_ANALYSIS_GRAPH_REGION_H

#include "IR/IR.h"

namespace synclint {

/// The bytes that an access may touch: Size of them at Offset plus any multiple
/// of Stride, between Begin and End.
struct Region {
  const Object *Memory = nullptr;
  int64_t Offset = 0, Stride = 0;
  int64_t Begin = 0, End = 0;
  int64_t Size = 0;
  /// Which bytes they are depends on the pointer even though Stride is zero.
  bool Blurred = false;
  /// See Flag::Guessed.
  bool Guessed = false;

  bool isExact() const { return Stride == 0 && !Blurred; }
  bool overlaps(int64_t From, int64_t To) const;
  bool overlaps(const Region &Other) const;
  bool operator==(const Region &) const = default;
};

using Regions = llvm::SmallVector<Region, 1>;

} // namespace synclint

#endif
