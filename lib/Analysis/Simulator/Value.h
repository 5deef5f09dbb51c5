//===- Value.h - What a simulated thread computes ---------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_SIMULATOR_VALUE_H
#define SYNCLINT_ANALYSIS_SIMULATOR_VALUE_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace synclint {

/// What a value rests on. Marks spread through arithmetic and memory.
enum Mark : uint8_t {
  /// An argument that no launch fixes, or data that all threads share.
  Free = 1,
  /// Data that differs between threads.
  Data = 2,
  /// Something that has no model, so that the bits mean nothing.
  Unknown = 4,
  /// The thread's index.
  Varies = 8,
  /// Memory, as opposed to an argument.
  Loaded = 16,
  /// An atomic operation, whose result can tell a thread that it is its turn.
  Polled = 32,
  /// The bits are those of a double.
  Real = 64,
  /// The program leaves out the instructions that would compute it.
  Skipped = 128,
};

struct Value {
  int64_t Bits = 0;
  /// What the same path would give if all that is Free had other, unrelated
  /// values. Two addresses meet only if they do here as well.
  int64_t Twin = 0;
  uint8_t Marks = 0;
  /// For an address in another block of the cluster, one more than its rank.
  uint8_t Rank = 0;
  /// If not zero, the number of a read of unwritten memory that it comes from.
  uint16_t Unwritten = 0;

  static Value of(int64_t Bits, uint8_t Marks = 0) {
    return {Bits, Bits, Marks};
  }
  bool has(unsigned AnyOf) const { return (Marks & AnyOf) != 0; }
  /// The same in every launch, and for any data.
  bool isExact() const { return Bits == Twin && !has(Data | Unknown); }
  void inherit(const Value &From) {
    Marks |= From.Marks & ~Real;
    Rank = Rank ? Rank : From.Rank;
    Unwritten = Unwritten ? Unwritten : From.Unwritten;
  }
};

/// A hash that is the same on every machine, and cheap enough for each step.
inline uint64_t mix(uint64_t A, uint64_t B) {
  const uint64_t Product = (A + 0x632be59bd9b4e019) * 0x9e3779b97f4a7c15 + B;
  const uint64_t Again = (Product ^ Product >> 29) * 0xbf58476d1ce4e5b9;
  return Again ^ Again >> 32;
}

/// A Twin for what is free, far from any other.
inline int64_t unrelated(uint64_t Key) { return 4099 + mix(Key, 1) % 20011; }

/// Integers that stand for data are small, so that they can serve as indices.
inline int64_t smallData(uint64_t Hash) { return Hash % 61; }

} // namespace synclint

#endif
