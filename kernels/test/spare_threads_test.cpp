#include "inputs.h"
#include "spare_threads.h"
#include "table.h"

namespace synclint::kernels {

static void testRandom(Table &Results, int Count) {
  std::vector<float> Values = generate<float>(Count, randomFraction);
  // The output's last two elements show a store by a thread that should idle.
  std::vector<float> Expected(Count, 99);
  DeviceArray<float> In(Values);
  DeviceArray<float> Out(Expected);
  for (int I = 0; I + 2 < Count; ++I)
    Expected[I] = (Values[I + 2] - Values[I + 1]) - (Values[I + 1] - Values[I]);

  CHECK_CUDA(secondDifferences(In.data(), Count, Out.data()));
  Results.expectEqual("random", Count, Out, Expected);
}

void testSpareThreads(Table &Results) {
  Results.row("secondDifferences", [&] {
    for (int Count : {0, 1, 2, 3, 31, 33, 255, 256, 257, 510, 511, 100003})
      testRandom(Results, Count);

    DeviceArray<float> In(3);
    DeviceArray<float> Out(1);
    Results.expectRejected("null input",
                           secondDifferences(nullptr, 3, Out.data()));
    Results.expectRejected("null output",
                           secondDifferences(In.data(), 3, nullptr));
    Results.expectRejected("negative count",
                           secondDifferences(In.data(), -1, Out.data()));
  });
}

} // namespace synclint::kernels
