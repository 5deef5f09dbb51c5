#include "inputs.h"
#include "scan.h"
#include "table.h"

#include <string>

namespace synclint::kernels {
namespace {

template <typename T> class ScanTest {
public:
  using ScanFn = decltype(&scan<T>);
  using BytesFn = decltype(&scanWorkspaceBytes);

  ScanTest(Table &Results, ScanFn Scan, BytesFn WorkspaceBytes,
           bool MayBeUnsupported)
      : Results(Results), Scan(Scan), WorkspaceBytes(WorkspaceBytes),
        MayBeUnsupported(MayBeUnsupported) {}

  void operator()() const {
    if (MayBeUnsupported && !isSupported())
      return Results.skipRow("this GPU or this build does not support it");
    for (ScanKind Kind : {ScanKind::Inclusive, ScanKind::Exclusive}) {
      // These straddle each form's tile, the plain form's levels and the 32
      // tiles of one look-back.
      for (int64_t Count :
           {0, 1, 31, 33, 255, 256, 257, 8191, 8192, 8193, 12287, 12288, 12289,
            65536, 65537, 500009, 20000003})
        testExact(Kind, Count);
      for (int Count : {30011, 20000003}) {
        testUnaligned(Kind, Count, /*InOffset=*/1, /*OutOffset=*/0);
        testUnaligned(Kind, Count, /*InOffset=*/0, /*OutOffset=*/3);
      }
      testInPlace(Kind, 100003);
      if constexpr (IsFloat)
        for (int Count : {300007, 20000003})
          testRounding(Kind, Count);
    }
    // This fits --small, and takes rings round again on 132 multiprocessors.
    testInPlace(ScanKind::Inclusive, 8300003);
    // One length overflows a signed 32-bit index, the other an unsigned one.
    if constexpr (IsFloat)
      testInPlace(ScanKind::Exclusive, (int64_t{1} << 31) + 12321);
    else
      testInPlace(ScanKind::Inclusive, (int64_t{1} << 32) + 12321);
    testBadArguments();
  }

private:
  static constexpr bool IsFloat = std::is_same_v<T, float>;

  /// Floats are small whole numbers, so any order of addition gives one sum.
  static std::vector<T> exactValues(int64_t Count) {
    return generate<T>(Count, [] {
      uint32_t Bits = randomBits();
      return IsFloat ? static_cast<int>(Bits % 7) - 3 : static_cast<int>(Bits);
    });
  }

  /// A predicate that must see, in order, the scan of \p Pattern repeated.
  static auto matchesScanOf(const std::vector<T> &Pattern, ScanKind Kind) {
    return [&Pattern, Kind, Sum = SumType<T>(0),
            Next = size_t{0}](int64_t, SumType<T> Value) mutable {
      SumType<T> Before = Sum;
      Sum += Pattern[Next];
      if (++Next == Pattern.size())
        Next = 0;
      return Value == (Kind == ScanKind::Inclusive ? Sum : Before);
    };
  }

  bool isSupported() const {
    DeviceArray<T> Values(1);
    DeviceArray<char> Scratch(WorkspaceBytes(1));
    return Scan(Values.data(), 1, ScanKind::Inclusive, Values.data(),
                {Scratch.data(), Scratch.bytes()},
                nullptr) != cudaErrorNotSupported;
  }

  void run(const T *In, int64_t Count, ScanKind Kind, T *Out) const {
    DeviceArray<char> Scratch(WorkspaceBytes(Count));
    CHECK_CUDA(
        Scan(In, Count, Kind, Out, {Scratch.data(), Scratch.bytes()}, nullptr));
    CHECK_CUDA(cudaDeviceSynchronize());
  }

  void testExact(ScanKind Kind, int64_t Count) const {
    if (!Results.hasMemoryFor(2 * Count * sizeof(T)))
      return;
    std::vector<T> Values = exactValues(Count);
    DeviceArray<T> In(Values);
    DeviceArray<T> Out(Count);
    run(In.data(), Count, Kind, Out.data());
    Results.expectEach("random", Count, Out, matchesScanOf(Values, Kind));
  }

  void testUnaligned(ScanKind Kind, int Count, int InOffset,
                     int OutOffset) const {
    if (!Results.hasMemoryFor(2 * sizeof(T) * Count))
      return;
    std::vector<T> Padded = exactValues(InOffset + Count);
    std::vector<T> Values(Padded.begin() + InOffset, Padded.end());
    DeviceArray<T> In(Padded);
    DeviceArray<T> Out(std::vector<T>(OutOffset + Count, 99));
    run(In.data() + InOffset, Count, Kind, Out.data() + OutOffset);
    auto Matches = matchesScanOf(Values, Kind);
    Results.expectEach("unaligned", Count, Out, [&](int64_t I, T Value) {
      return I < OutOffset ? Value == 99 : Matches(I, Value);
    });
  }

  void testInPlace(ScanKind Kind, int64_t Count) const {
    if (!Results.hasMemoryFor(Count * sizeof(T)))
      return;
    // The period is odd, so an index that wraps finds other values.
    std::vector<T> Pattern = exactValues(1000003);
    DeviceArray<T> Values(Pattern, Count);
    run(Values.data(), Count, Kind, Values.data());
    Results.expectEach("in place", Count, Values, matchesScanOf(Pattern, Kind));
  }

  void testRounding(ScanKind Kind, int Count) const {
    if (!Results.hasMemoryFor(Count * sizeof(T)))
      return;
    std::vector<float> Fractions = generate<float>(Count, randomFraction);
    // An exclusive scan made by subtracting would lose the sum before this.
    Fractions.back() = 1e20F;
    DeviceArray<float> Values(Fractions);
    run(Values.data(), Count, Kind, Values.data());
    double Sum = 0;
    Results.expectEach("fractions", Count, Values, [&](int64_t I, float Value) {
      double Before = Sum;
      Sum += Fractions[I];
      double Expected = Kind == ScanKind::Inclusive ? Sum : Before;
      return Value >= Expected * (1 - 1e-5) && Value <= Expected * (1 + 1e-5);
    });
  }

  void testBadArguments() const {
    size_t Bytes = WorkspaceBytes(1);
    DeviceArray<T> Values(1);
    DeviceArray<char> Scratch(Bytes + 1);
    T *Data = Values.data();
    Workspace Enough = {Scratch.data(), Bytes};
    auto Reject = [&](const char *Case, const T *In, int64_t Count, T *Out,
                      Workspace Space) {
      Results.expectRejected(
          Case, Scan(In, Count, ScanKind::Inclusive, Out, Space, nullptr));
    };
    Reject("null input", nullptr, 1, Data, Enough);
    Reject("null output", Data, 1, nullptr, Enough);
    Reject("negative count", Data, -1, Data, Enough);
    Reject("too long", Data, INT64_MAX, Data, {Scratch.data(), SIZE_MAX});
    Reject("null workspace", Data, 1, Data, {nullptr, Bytes});
    Reject("small workspace", Data, 1, Data, {Scratch.data(), Bytes - 1});
    Reject("unaligned workspace", Data, 1, Data, {Scratch.data() + 1, Bytes});
  }

  Table &Results;
  ScanFn Scan;
  BytesFn WorkspaceBytes;
  bool MayBeUnsupported;
};

} // namespace

static void testForm(Table &Results, const std::string &Name,
                     ScanTest<int>::ScanFn Ints, ScanTest<float>::ScanFn Floats,
                     ScanTest<int>::BytesFn Bytes,
                     bool MayBeUnsupported = false) {
  Results.row((Name + "<int>").c_str(),
              ScanTest<int>(Results, Ints, Bytes, MayBeUnsupported));
  Results.row((Name + "<float>").c_str(),
              ScanTest<float>(Results, Floats, Bytes, MayBeUnsupported));
}

void testScan(Table &Results) {
  testForm(Results, "scan", scan, scan, scanWorkspaceBytes);
  testForm(Results, "scanInRegisters", scanInRegisters, scanInRegisters,
           scanInRegistersWorkspaceBytes);
  testForm(Results, "scanPipelined", scanPipelined, scanPipelined,
           scanPipelinedWorkspaceBytes, /*MayBeUnsupported=*/true);
  testForm(Results, "scanTuned", scanTuned, scanTuned, scanTunedWorkspaceBytes);
}

} // namespace synclint::kernels
