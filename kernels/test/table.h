// The table of results: one row for each function under test.

#ifndef SYNCLINT_KERNELS_TEST_TABLE_H
#define SYNCLINT_KERNELS_TEST_TABLE_H

#include "device.h"

namespace synclint::kernels {

class Table {
public:
  /// Cases that need more than \p MemoryLimit bytes on the GPU are skipped.
  explicit Table(size_t MemoryLimit);

  /// Runs the cases in \p Test and prints their row.
  template <typename Fn> void row(const char *Name, Fn Test) {
    RowName = Name;
    InRow = {};
    Test();
    finishRow();
  }

  /// One case: `IsRight(Index, Value)` holds for all of \p Array. \p Size
  /// identifies the case if it fails.
  template <typename T, typename Fn>
  void expectEach(const char *Case, int64_t Size, const DeviceArray<T> &Array,
                  Fn IsRight) {
    CHECK_CUDA(cudaDeviceSynchronize());
    int64_t Index = Array.findWrong(IsRight);
    if (Index == Array.size())
      ++InRow.Passed;
    else
      failAt(Case, Size, Index);
  }

  template <typename T>
  void expectEqual(const char *Case, int64_t Size, const DeviceArray<T> &Array,
                   const std::vector<T> &Expected) {
    expectEach(Case, Size, Array,
               [&](int64_t I, T Value) { return Value == Expected.at(I); });
  }

  /// One case: a call with bad arguments returned cudaErrorInvalidValue.
  void expectRejected(const char *Case, cudaError_t Error);

  /// Whether a case that needs \p Bytes can run. If not, it counts as skipped.
  bool hasMemoryFor(size_t Bytes);

  /// Says why the current row has no cases.
  void skipRow(const char *Reason) const;

  /// Prints the totals and returns the program's exit status.
  int finish() const;

private:
  struct Counts {
    int Passed = 0;
    int Failed = 0;
    int Skipped = 0;
  };

  static void print(const char *Name, Counts Cases);
  void failAt(const char *Case, int64_t Size, int64_t Index);
  void finishRow();

  size_t MemoryLimit;
  const char *RowName = nullptr;
  Counts InRow;
  Counts InAll;
};

void testAccumulate(Table &Results);
void testHillisSteele(Table &Results);
void testScan(Table &Results);
void testMasked(Table &Results);
void testSpareThreads(Table &Results);
void testWarpBranches(Table &Results);

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_TEST_TABLE_H
