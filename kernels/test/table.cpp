#include "table.h"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>

namespace synclint::kernels {

Table::Table(size_t MemoryLimit) : MemoryLimit(MemoryLimit) {
  std::printf("%-22s %7s %7s %7s\n", "function", "passed", "failed", "skipped");
}

void Table::expectRejected(const char *Case, cudaError_t Error) {
  if (Error == cudaErrorInvalidValue) {
    ++InRow.Passed;
    return;
  }
  ++InRow.Failed;
  std::printf("FAILED: %s, %s: returned %s\n", RowName, Case,
              cudaGetErrorName(Error));
}

bool Table::hasMemoryFor(size_t Bytes) {
  if (Bytes <= MemoryLimit)
    return true;
  ++InRow.Skipped;
  return false;
}

void Table::skipRow(const char *Reason) const {
  std::printf("Not run: %s, as %s.\n", RowName, Reason);
}

int Table::finish() const {
  print("all", InAll);
  if (InAll.Skipped != 0)
    std::printf("Cases that need over %zu MiB were skipped.\n",
                MemoryLimit >> 20);
  return InAll.Failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

void Table::print(const char *Name, Counts Cases) {
  std::printf("%-22s %7d %7d %7d\n", Name, Cases.Passed, Cases.Failed,
              Cases.Skipped);
  std::fflush(stdout);
}

void Table::failAt(const char *Case, int64_t Size, int64_t Index) {
  ++InRow.Failed;
  std::printf("FAILED: %s, %s, size %" PRId64 ": wrong at index %" PRId64 "\n",
              RowName, Case, Size, Index);
}

void Table::finishRow() {
  print(RowName, InRow);
  InAll.Passed += InRow.Passed;
  InAll.Failed += InRow.Failed;
  InAll.Skipped += InRow.Skipped;
}

} // namespace synclint::kernels
