//===- Region.cpp - The bytes that an access may touch --------------------===//

#include "Analysis/Graph/Region.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace synclint {

bool Region::overlaps(int64_t From, int64_t To) const {
  if (Stride == 0)
    return Offset < To && From < Offset + Size;
  From = std::max(From, Begin);
  To = std::min(To, End);
  const int64_t Earliest = From - Size + 1;
  return From < To && Earliest + llvm::mod(Offset - Earliest, Stride) < To;
}

bool Region::overlaps(const Region &Other) const {
  if (Memory != Other.Memory)
    return false;
  if (Other.Stride == 0)
    return overlaps(Other.Offset, Other.Offset + Other.Size);
  if (Stride == 0)
    return Other.overlaps(*this);
  const int64_t Period = std::gcd(Stride, Other.Stride);
  const int64_t Gap = llvm::mod(Other.Offset - Offset, Period);
  return Begin < Other.End && Other.Begin < End &&
         (Gap < Size || Period - Gap < Other.Size);
}

} // namespace synclint
