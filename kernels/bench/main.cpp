// Times the kernels beside their peers.

#include "accumulate.h"
#include "cub_scan.h"
#include "scan.h"
#include "test/device.h"
#include "test/inputs.h"
#include "warp_branches.h"

#include <algorithm>
#include <cstdio>
#include <functional>

using namespace synclint::kernels;

namespace {
struct Contender {
  const char *Name;
  std::function<cudaError_t()> Run;
};
} // namespace

static float medianMilliseconds(const Contender &Timed) {
  constexpr int WarmUps = 3;
  constexpr int Samples = 51;
  cudaEvent_t Start;
  cudaEvent_t Stop;
  CHECK_CUDA(cudaEventCreate(&Start));
  CHECK_CUDA(cudaEventCreate(&Stop));
  for (int I = 0; I < WarmUps; ++I)
    CHECK_CUDA(Timed.Run());

  std::vector<float> Times(Samples);
  for (float &Time : Times) {
    CHECK_CUDA(cudaEventRecord(Start));
    CHECK_CUDA(Timed.Run());
    CHECK_CUDA(cudaEventRecord(Stop));
    CHECK_CUDA(cudaEventSynchronize(Stop));
    CHECK_CUDA(cudaEventElapsedTime(&Time, Start, Stop));
  }
  CHECK_CUDA(cudaEventDestroy(Start));
  CHECK_CUDA(cudaEventDestroy(Stop));
  std::sort(Times.begin(), Times.end());
  return Times[Samples / 2];
}

/// Prints each contender's time, and its ratio to the first one's.
static void compare(const std::vector<Contender> &Contenders) {
  float Baseline = 0;
  for (const Contender &Timed : Contenders) {
    float Time = medianMilliseconds(Timed);
    if (&Timed == &Contenders.front())
      Baseline = Time;
    std::printf("  %-30s %8.3f ms %6.2fx\n", Timed.Name, Time, Time / Baseline);
  }
}

static void benchScan() {
  constexpr int Count = 1 << 28;
  DeviceArray<int> In(generate<int>(
      Count, [] { return static_cast<int>(randomBits() % 201) - 100; }));
  DeviceArray<int> Out(Count);
  size_t CubBytes = 0;
  CHECK_CUDA(cubInclusiveSum(nullptr, CubBytes, In.data(), Out.data(), Count));
  DeviceArray<char> Scratch(std::max(
      {CubBytes, scanWorkspaceBytes(Count), scanTunedWorkspaceBytes(Count)}));

  auto Ours = [&](decltype(&scan<int>) Scan) {
    return Scan(In.data(), Count, ScanKind::Inclusive, Out.data(),
                {Scratch.data(), Scratch.bytes()}, nullptr);
  };
  auto Cub = [&] {
    return cubInclusiveSum(Scratch.data(), CubBytes, In.data(), Out.data(),
                           Count);
  };
  auto Copy = [&] {
    return cudaMemcpyAsync(Out.data(), In.data(), In.bytes(),
                           cudaMemcpyDeviceToDevice);
  };
  std::printf("Inclusive scan of 2^28 ints\n");
  compare({{"scanTuned", [&] { return Ours(scanTuned); }},
           {"scanInRegisters", [&] { return Ours(scanInRegisters); }},
           {"cub::DeviceScan::InclusiveSum", Cub},
           {"scan", [&] { return Ours(scan); }},
           {"cudaMemcpyAsync", Copy}});
}

static void benchAccumulate(int PatchSide) {
  constexpr int Side = 4096;
  std::vector<uint16_t> Image = patchyImage(Side, Side, PatchSide, 0.1F);
  DeviceArray<uint16_t> In(Image);
  DeviceArray<float> Out(In.size() * NumResults);

  auto Ours = [&](decltype(&accumulate<PowersPass>) Accumulate) {
    return Accumulate(In.data(), Side, Side, {}, Out.data(), nullptr);
  };
  auto Fill = [&] { return cudaMemsetAsync(Out.data(), 0, Out.bytes()); };
  double Background = std::count(Image.begin(), Image.end(), 0);
  std::printf("Accumulation of %dx%d, %.1f%% background, patches of %dx%d\n",
              Side, Side, 100 * Background / (Side * Side), PatchSide,
              PatchSide);
  compare({{"accumulateTuned", [&] { return Ours(accumulateTuned); }},
           {"accumulate", [&] { return Ours(accumulate); }},
           {"cudaMemsetAsync of the output", Fill}});
}

static void benchBranches(int Rounds) {
  constexpr int Count = 1 << 26;
  DeviceArray<uint32_t> Pixels(generate<uint32_t>(Count, randomBits));
  std::printf("Branches over 2^26 pixels, rounds of work: %d\n", Rounds);
  compare({{"noiseByWarp",
            [&] { return noiseByWarp(Pixels.data(), Count, Rounds); }},
           {"noiseByLane",
            [&] { return noiseByLane(Pixels.data(), Count, Rounds); }}});
}

int main() {
  requireDevice("the kernel benchmarks");
  benchScan();
  for (int PatchSide : {64, 1})
    benchAccumulate(PatchSide);
  for (int Rounds : {256, 1})
    benchBranches(Rounds);
}
