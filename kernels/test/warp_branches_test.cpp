#include "inputs.h"
#include "table.h"
#include "warp_branches.h"

namespace synclint::kernels {

using NoiseFn = decltype(&noiseByLane);

static void testRandom(Table &Results, NoiseFn Noise, int Count, int Rounds) {
  std::vector<uint32_t> Before = generate<uint32_t>(Count, randomBits);
  DeviceArray<uint32_t> Pixels(Before);
  CHECK_CUDA(Noise(Pixels.data(), Count, Rounds, nullptr));
  Results.expectEach("random", Count, Pixels, [&](int64_t I, uint32_t Value) {
    return Value == (I % 2 == 0 ? shiftNoise(Before[I], Rounds)
                                : multiplyNoise(Before[I], Rounds));
  });
}

static void testForm(Table &Results, NoiseFn Noise) {
  for (int Count : {0, 1, 31, 33, 63, 65, 256, 257, 100003})
    for (int Rounds : {0, 1, 37})
      testRandom(Results, Noise, Count, Rounds);

  DeviceArray<uint32_t> Pixel(1);
  Results.expectRejected("null pixels", Noise(nullptr, 1, 1, nullptr));
  Results.expectRejected("negative count", Noise(Pixel.data(), -1, 1, nullptr));
  Results.expectRejected("negative rounds",
                         Noise(Pixel.data(), 1, -1, nullptr));
}

void testWarpBranches(Table &Results) {
  Results.row("noiseByLane", [&] { testForm(Results, noiseByLane); });
  Results.row("noiseByWarp", [&] { testForm(Results, noiseByWarp); });
}

} // namespace synclint::kernels
