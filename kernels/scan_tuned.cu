// Picks the faster of the two scans that read and write each value once.

#include "scan.h"

#include <algorithm>

namespace synclint::kernels {

/// Shorter scans end before the pipeline has made up for its slower start.
constexpr int64_t MinPipelinedCount = 1 << 24;

size_t scanTunedWorkspaceBytes(int64_t Count) {
  return std::max(scanInRegistersWorkspaceBytes(Count),
                  scanPipelinedWorkspaceBytes(Count));
}

template <typename T>
cudaError_t scanTuned(const T *In, int64_t Count, ScanKind Kind, T *Out,
                      Workspace Scratch, cudaStream_t Stream) {
  // Bulk copies need input that is aligned to 16 bytes.
  if (Count >= MinPipelinedCount && isAlignedFor<int4>(In)) {
    cudaError_t Error = scanPipelined(In, Count, Kind, Out, Scratch, Stream);
    if (Error != cudaErrorNotSupported)
      return Error;
  }
  return scanInRegisters(In, Count, Kind, Out, Scratch, Stream);
}

template cudaError_t scanTuned(const int *, int64_t, ScanKind, int *, Workspace,
                               cudaStream_t);
template cudaError_t scanTuned(const float *, int64_t, ScanKind, float *,
                               Workspace, cudaStream_t);

} // namespace synclint::kernels
