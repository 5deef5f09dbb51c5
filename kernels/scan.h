// Prefix sums of any length.

#ifndef SYNCLINT_KERNELS_SCAN_H
#define SYNCLINT_KERNELS_SCAN_H

#include "common.h"

#include <type_traits>

namespace synclint::kernels {

enum class ScanKind : uint8_t { Inclusive, Exclusive };

/// Scratch memory from cudaMalloc, which serves one scan at a time.
struct Workspace {
  void *Data = nullptr;
  size_t Bytes = 0;
};

/// The type that sums of T are kept in: unsigned for int, so that they wrap.
template <typename T>
using SumType = std::conditional_t<std::is_same_v<T, int>, unsigned, T>;

/// Writes the prefix sums of \p Count ints or floats. \p In may equal \p Out.
/// \p Scratch holds at least scanWorkspaceBytes(Count) bytes.
template <typename T>
cudaError_t scan(const T *In, int64_t Count, ScanKind Kind, T *Out,
                 Workspace Scratch, cudaStream_t Stream = nullptr);
size_t scanWorkspaceBytes(int64_t Count);

/// The same as scan(), in one pass over memory. The order in which it adds
/// floats, and so their rounding, may differ between runs.
template <typename T>
cudaError_t scanInRegisters(const T *In, int64_t Count, ScanKind Kind, T *Out,
                            Workspace Scratch, cudaStream_t Stream = nullptr);
size_t scanInRegistersWorkspaceBytes(int64_t Count);

/// The same as scanInRegisters(), with bulk copies. Does nothing and returns
/// cudaErrorNotSupported unless it was compiled for sm_90 or later and the GPU
/// gives a block 225 KiB of shared memory.
template <typename T>
cudaError_t scanPipelined(const T *In, int64_t Count, ScanKind Kind, T *Out,
                          Workspace Scratch, cudaStream_t Stream = nullptr);
size_t scanPipelinedWorkspaceBytes(int64_t Count);

/// Calls scanPipelined() where that works and is the faster, and otherwise
/// scanInRegisters().
template <typename T>
cudaError_t scanTuned(const T *In, int64_t Count, ScanKind Kind, T *Out,
                      Workspace Scratch, cudaStream_t Stream = nullptr);
size_t scanTunedWorkspaceBytes(int64_t Count);

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_SCAN_H
