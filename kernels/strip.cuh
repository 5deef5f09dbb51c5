// A run of consecutive values that one warp keeps in its registers.

#ifndef SYNCLINT_KERNELS_STRIP_CUH
#define SYNCLINT_KERNELS_STRIP_CUH

#include "scan.h"
#include "warp_scan.cuh"

namespace synclint::kernels {

constexpr int VectorSize = 4;
constexpr int RowSize = WarpSize * VectorSize;

template <typename T> struct alignas(16) Vector {
  T Items[VectorSize];
};

/// Each lane holds one vector of every row, so all accesses are coalesced.
/// Loops over the rows are unrolled, which keeps them in registers. All 32
/// lanes call each function together, with the same arguments.
template <typename T, int NumRows> class Strip {
public:
  /// Loads a whole strip from memory that is aligned for vectors.
  __device__ void loadVectors(const T *From) {
    auto *Vectors = reinterpret_cast<const Vector<T> *>(From) + lane();
#pragma unroll
    for (int R = 0; R < NumRows; ++R)
      Rows[R] = Vectors[R * WarpSize];
  }

  /// Loads from In[First] on, with zeros in place of In[Count] and beyond.
  __device__ void load(const T *In, int64_t First, int64_t Count) {
    int NumValid = min(Count - First, int64_t{Size});
    if (NumValid == Size && isAlignedFor<Vector<T>>(In))
      return loadVectors(In + First);
    forEachItem(
        [&](T &Item, int I) { Item = I < NumValid ? In[First + I] : 0; });
  }

  /// Stores from Out[First] on, and stops short of Out[Count].
  __device__ void store(T *Out, int64_t First, int64_t Count) {
    int NumValid = min(Count - First, int64_t{Size});
    if (NumValid == Size && isAlignedFor<Vector<T>>(Out))
      return storeVectors(Out + First);
    forEachItem([&](T Item, int I) {
      if (I < NumValid)
        Out[First + I] = Item;
    });
  }

  /// Replaces the values by their prefix sums, and returns their total.
  __device__ T scan(ScanKind Kind) {
    T Total = 0;
#pragma unroll
    for (Vector<T> &Row : Rows) {
      T Sum = 0;
      for (T &Item : Row.Items) {
        T Before = Sum;
        Sum += Item;
        Item = Kind == ScanKind::Inclusive ? Sum : Before;
      }
      WarpSums<T> Lanes = scanWarp(Sum);
      for (T &Item : Row.Items)
        Item += Total + Lanes.Before;
      Total += Lanes.Total;
    }
    return Total;
  }

  __device__ void add(T Offset) {
    forEachItem([&](T &Item, int) { Item += Offset; });
  }

private:
  static constexpr int Size = NumRows * RowSize;

  __device__ void storeVectors(T *To) const {
    auto *Vectors = reinterpret_cast<Vector<T> *>(To) + lane();
#pragma unroll
    for (int R = 0; R < NumRows; ++R)
      Vectors[R * WarpSize] = Rows[R];
  }

  /// Calls \p Visit with each of this lane's items and its index in the strip.
  template <typename Fn> __device__ void forEachItem(Fn Visit) {
#pragma unroll
    for (int R = 0; R < NumRows; ++R)
      for (int K = 0; K < VectorSize; ++K)
        Visit(Rows[R].Items[K], R * RowSize + lane() * VectorSize + K);
  }

  Vector<T> Rows[NumRows];
};

} // namespace synclint::kernels

#endif // SYNCLINT_KERNELS_STRIP_CUH
