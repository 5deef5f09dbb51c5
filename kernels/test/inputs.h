// Random input for the tests and the benchmarks.

#ifndef SYNCLINT_KERNELS_TEST_INPUTS_H
#define SYNCLINT_KERNELS_TEST_INPUTS_H

#include <cstdint>
#include <vector>

namespace synclint::kernels {

/// The sequence is the same in every run, so that a failure can be repeated.
inline uint32_t randomBits() {
  static uint64_t State = 1;
  State = State * 6364136223846793005U + 1;
  return State >> 32;
}

inline float randomFraction() {
  return static_cast<float>(randomBits() >> 8) / (1 << 24);
}

template <typename T, typename Fn>
std::vector<T> generate(int64_t Count, Fn Next) {
  std::vector<T> Values(Count);
  for (T &Value : Values)
    Value = static_cast<T>(Next());
  return Values;
}

/// An image of square patches, each of which is zero or, with probability
/// \p Foreground, random and not zero.
inline std::vector<uint16_t> patchyImage(int Width, int Height, int PatchSide,
                                         float Foreground) {
  int64_t PatchesAcross = Width / PatchSide + 1;
  auto IsForeground =
      generate<uint8_t>(PatchesAcross * (Height / PatchSide + 1),
                        [&] { return randomFraction() < Foreground; });
  std::vector<uint16_t> Image(int64_t{Width} * Height);
  for (int64_t Y = 0; Y < Height; ++Y)
    for (int X = 0; X < Width; ++X)
      if (IsForeground[Y / PatchSide * PatchesAcross + X / PatchSide])
        Image[Y * Width + X] = 1 + randomBits() % UINT16_MAX;
  return Image;
}

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_TEST_INPUTS_H
