// Checked CUDA calls and device memory, for the tests and the benchmarks.

#ifndef SYNCLINT_KERNELS_TEST_DEVICE_H
#define SYNCLINT_KERNELS_TEST_DEVICE_H

#include <cuda_runtime_api.h>

#include <cstdint>
#include <vector>

/// Ends the program with a message if \p Call fails.
#define CHECK_CUDA(Call)                                                       \
  ::synclint::kernels::exitOnError((Call), #Call, __FILE__, __LINE__)

namespace synclint::kernels {

void exitOnError(cudaError_t Error, const char *Call, const char *File,
                 int Line);

/// Prints the GPU's name. With no GPU, says that \p What were skipped and exits
/// with the status that CTest is told means a skip.
void requireDevice(const char *What);

template <typename T> class DeviceArray {
public:
  /// Starts as all one bits, which no test expects and which is NaN as a float.
  explicit DeviceArray(int64_t Size) : Size(Size) {
    if (Size == 0)
      return;
    CHECK_CUDA(cudaMalloc(reinterpret_cast<void **>(&Data), bytes()));
    CHECK_CUDA(cudaMemset(Data, 0xff, bytes()));
  }

  explicit DeviceArray(const std::vector<T> &Values)
      : DeviceArray(Values, Values.size()) {}

  /// Repeats \p Pattern to fill \p Size elements.
  DeviceArray(const std::vector<T> &Pattern, int64_t Size) : DeviceArray(Size) {
    int64_t Period = Pattern.size();
    for (int64_t First = 0; First < Size; First += Period) {
      int64_t Count = Size - First < Period ? Size - First : Period;
      CHECK_CUDA(cudaMemcpy(Data + First, Pattern.data(), Count * sizeof(T),
                            cudaMemcpyHostToDevice));
    }
  }

  DeviceArray(const DeviceArray &) = delete;
  DeviceArray &operator=(const DeviceArray &) = delete;
  ~DeviceArray() { CHECK_CUDA(cudaFree(Data)); }

  T *data() const { return Data; }
  int64_t size() const { return Size; }
  size_t bytes() const { return Size * sizeof(T); }

  /// Returns the first index at which `IsRight(Index, Value)` is false, or
  /// size(). It goes in order, and holds little on the host at a time.
  template <typename Fn> int64_t findWrong(Fn IsRight) const {
    constexpr int64_t MaxChunk = 1 << 22;
    std::vector<T> Chunk;
    for (int64_t First = 0; First < Size; First += MaxChunk) {
      Chunk.resize(Size - First < MaxChunk ? Size - First : MaxChunk);
      CHECK_CUDA(cudaMemcpy(Chunk.data(), Data + First,
                            Chunk.size() * sizeof(T), cudaMemcpyDeviceToHost));
      int64_t Index = First;
      for (T Value : Chunk) {
        if (!IsRight(Index, Value))
          return Index;
        ++Index;
      }
    }
    return Size;
  }

private:
  T *Data = nullptr;
  int64_t Size;
};

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_TEST_DEVICE_H
