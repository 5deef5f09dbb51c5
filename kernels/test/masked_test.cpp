#include "inputs.h"
#include "masked.h"
#include "table.h"

namespace synclint::kernels {

using SmoothFn = decltype(&smoothGuarded);

static std::vector<uint16_t> referenceSmooth(const std::vector<uint16_t> &Image,
                                             const std::vector<uint8_t> &Mask,
                                             int Width) {
  std::vector<uint16_t> Smoothed = Image;
  for (size_t I = 0; I < Image.size(); ++I) {
    if (!Mask[I])
      continue;
    int Sum = Image[I];
    int Count = 1;
    for (size_t Other : {I - 1, I + 1})
      if (Other / Width == I / Width && Mask[Other]) {
        Sum += Image[Other];
        ++Count;
      }
    Smoothed[I] = Sum / Count;
  }
  return Smoothed;
}

static void testImage(Table &Results, SmoothFn Smooth, const char *Case,
                      int Width, int Height, float Masked) {
  int Count = Width * Height;
  std::vector<uint16_t> Image = generate<uint16_t>(Count, randomBits);
  std::vector<uint8_t> Mask = generate<uint8_t>(Count, [&] {
    return randomFraction() < Masked ? 1 + randomBits() % UINT8_MAX : 0;
  });
  DeviceArray<uint16_t> DeviceImage(Image);
  DeviceArray<uint8_t> DeviceMask(Mask);
  CHECK_CUDA(
      Smooth(DeviceImage.data(), DeviceMask.data(), Width, Height, nullptr));
  Results.expectEqual(Case, Count, DeviceImage,
                      referenceSmooth(Image, Mask, Width));
}

static void testForm(Table &Results, SmoothFn Smooth) {
  for (int Width : {0, 1, 31, 33, 1000, MaxBlockSize})
    for (int Height : {0, 1, 33}) {
      testImage(Results, Smooth, "none masked", Width, Height, 0);
      testImage(Results, Smooth, "few masked", Width, Height, 0.03F);
      testImage(Results, Smooth, "half masked", Width, Height, 0.5F);
      testImage(Results, Smooth, "all masked", Width, Height, 1);
    }

  DeviceArray<uint16_t> Image(MaxBlockSize + 1);
  DeviceArray<uint8_t> Mask(MaxBlockSize + 1);
  auto WithSize = [&](int Width, int Height) {
    return Smooth(Image.data(), Mask.data(), Width, Height, nullptr);
  };
  Results.expectRejected("negative width", WithSize(-1, 1));
  Results.expectRejected("negative height", WithSize(1, -1));
  Results.expectRejected("too wide", WithSize(MaxBlockSize + 1, 1));
  Results.expectRejected("null image",
                         Smooth(nullptr, Mask.data(), 1, 1, nullptr));
  Results.expectRejected("null mask",
                         Smooth(Image.data(), nullptr, 1, 1, nullptr));
}

void testMasked(Table &Results) {
  Results.row("smoothGuarded", [&] { testForm(Results, smoothGuarded); });
  Results.row("smoothComputeAll", [&] { testForm(Results, smoothComputeAll); });
  Results.row("smoothVoted", [&] { testForm(Results, smoothVoted); });
}

} // namespace synclint::kernels
