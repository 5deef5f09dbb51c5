// Runs every kernel against a reference on the CPU.

#include "table.h"

#include <cstdio>
#include <cstring>

using namespace synclint::kernels;

/// Leaves a tenth of the free memory for workspaces and the driver.
static size_t usableMemory() {
  size_t Free = 0;
  size_t Total = 0;
  CHECK_CUDA(cudaMemGetInfo(&Free, &Total));
  return Free - Free / 10;
}

int main(int Argc, char **Argv) {
  bool Small = Argc == 2 && std::strcmp(Argv[1], "--small") == 0;
  if (Argc > 1 && !Small) {
    std::fprintf(stderr, "usage: %s [--small]\n", Argv[0]);
    return 2;
  }
  requireDevice("the kernel tests");

  constexpr size_t SmallMemory = size_t{32} << 20;
  Table Results(Small ? SmallMemory : usableMemory());
  testAccumulate(Results);
  testHillisSteele(Results);
  testScan(Results);
  testMasked(Results);
  testSpareThreads(Results);
  testWarpBranches(Results);
  return Results.finish();
}
