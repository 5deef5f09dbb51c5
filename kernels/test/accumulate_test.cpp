#include "accumulate.h"
#include "inputs.h"
#include "table.h"

#include <array>

namespace synclint::kernels {

using AccumulateFn = decltype(&accumulate<PowersPass>);
using Sums = std::array<double, NumResults>;
constexpr PowersPass ExamplePass = {1.5F};

static Sums referenceSums(uint16_t Pixel, int64_t Index) {
  Sums Expected = {};
  if (Pixel == 0)
    return Expected;
  for (int Pass = 0; Pass < NumPasses; ++Pass) {
    PassResult Result = ExamplePass(Pixel, Index, Pass);
    for (int K = 0; K < NumResults; ++K)
      Expected[K] += Result.Values[K];
  }
  return Expected;
}

static void testImage(Table &Results, AccumulateFn Accumulate, const char *Case,
                      int Width, int Height, int PatchSide, float Foreground) {
  int64_t NumPixels = int64_t{Width} * Height;
  if (!Results.hasMemoryFor(NumPixels * (sizeof(PassResult) + 2)))
    return;
  std::vector<uint16_t> Image =
      patchyImage(Width, Height, PatchSide, Foreground);
  DeviceArray<uint16_t> In(Image);
  DeviceArray<float> Out(NumPixels * NumResults);
  CHECK_CUDA(
      Accumulate(In.data(), Width, Height, ExamplePass, Out.data(), nullptr));

  Sums Expected = {};
  Results.expectEach(Case, NumPixels, Out, [&](int64_t I, float Value) {
    if (I % NumResults == 0)
      Expected = referenceSums(Image[I / NumResults], I / NumResults);
    // Sums are never negative, and background must be exactly zero.
    double Sum = Expected[I % NumResults];
    return Value >= Sum * (1 - 1e-5) && Value <= Sum * (1 + 1e-5);
  });
}

static void testForm(Table &Results, AccumulateFn Accumulate) {
  for (int Width : {0, 1, 10, 31, 33, 257})
    for (int Height : {0, 1, 10, 31, 33}) {
      testImage(Results, Accumulate, "all background", Width, Height, 1, 0);
      testImage(Results, Accumulate, "no background", Width, Height, 1, 1);
      testImage(Results, Accumulate, "speckles", Width, Height, 1, 0.1F);
    }
  testImage(Results, Accumulate, "patches", 509, 251, 24, 0.1F);
  testImage(Results, Accumulate, "tall", 1, 700001, 24, 0.1F);
  testImage(Results, Accumulate, "past 2^31 results", 10007, 9973, 24, 0.01F);

  DeviceArray<uint16_t> In(1);
  DeviceArray<float> Out(NumResults);
  auto Call = [&](const uint16_t *Image, int Width, int Height, float *To) {
    return Accumulate(Image, Width, Height, ExamplePass, To, nullptr);
  };
  Results.expectRejected("null image", Call(nullptr, 1, 1, Out.data()));
  Results.expectRejected("null output", Call(In.data(), 1, 1, nullptr));
  Results.expectRejected("negative width", Call(In.data(), -1, 1, Out.data()));
  Results.expectRejected("negative height", Call(In.data(), 1, -1, Out.data()));
  Results.expectRejected("too many tiles",
                         Call(In.data(), INT32_MAX, INT32_MAX, Out.data()));
}

void testAccumulate(Table &Results) {
  Results.row("accumulate", [&] { testForm(Results, accumulate); });
  Results.row("accumulateTuned", [&] { testForm(Results, accumulateTuned); });
}

} // namespace synclint::kernels
