#include "device.h"

#include <cstdio>
#include <cstdlib>

namespace synclint::kernels {

void exitOnError(cudaError_t Error, const char *Call, const char *File,
                 int Line) {
  if (Error == cudaSuccess)
    return;
  std::fprintf(stderr, "%s:%d: %s failed: %s\n", File, Line, Call,
               cudaGetErrorString(Error));
  std::exit(EXIT_FAILURE);
}

void requireDevice(const char *What) {
  constexpr int SkipStatus = 77;
  int NumDevices = 0;
  cudaError_t Error = cudaGetDeviceCount(&NumDevices);
  if (Error == cudaErrorNoDevice || Error == cudaErrorInsufficientDriver ||
      Error == cudaErrorStubLibrary) {
    std::printf("SKIPPED: %s need a GPU (%s)\n", What,
                cudaGetErrorString(Error));
    std::exit(SkipStatus);
  }
  CHECK_CUDA(Error);

  cudaDeviceProp Properties;
  CHECK_CUDA(cudaGetDeviceProperties(&Properties, 0));
  std::printf("%s, CUDA %d.%d\n\n", Properties.name, CUDART_VERSION / 1000,
              CUDART_VERSION % 1000 / 10);
}

} // namespace synclint::kernels
