#include "hillis_steele.h"
#include "inputs.h"
#include "table.h"

namespace synclint::kernels {

static void testOneTo896(Table &Results) {
  constexpr int Count = 896;
  DeviceArray<int> Values(
      generate<int>(Count, [N = 0]() mutable { return ++N; }));
  CHECK_CUDA(scanOneBlock(Values.data(), Count, Values.data()));
  Results.expectEach("1 to 896", Count, Values, [](int64_t I, int Value) {
    return Value == (I + 1) * (I + 2) / 2;
  });
}

static void testRandom(Table &Results, int Count) {
  std::vector<int> Values = generate<int>(Count, randomBits);
  DeviceArray<int> In(Values);
  DeviceArray<int> Out(Count);
  CHECK_CUDA(scanOneBlock(In.data(), Count, Out.data()));
  unsigned Sum = 0;
  Results.expectEach("random", Count, Out, [&](int64_t I, unsigned Value) {
    Sum += Values[I];
    return Value == Sum;
  });
}

void testHillisSteele(Table &Results) {
  Results.row("scanOneBlock", [&] {
    testOneTo896(Results);
    for (int Count = 0; Count <= MaxBlockSize; ++Count)
      testRandom(Results, Count);

    DeviceArray<int> Values(MaxBlockSize + 1);
    int *Data = Values.data();
    Results.expectRejected("null input", scanOneBlock(nullptr, 1, Data));
    Results.expectRejected("null output", scanOneBlock(Data, 1, nullptr));
    Results.expectRejected("negative count", scanOneBlock(Data, -1, Data));
    Results.expectRejected("too long",
                           scanOneBlock(Data, MaxBlockSize + 1, Data));
  });
}

} // namespace synclint::kernels
