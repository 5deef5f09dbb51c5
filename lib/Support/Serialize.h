//===- Serialize.h - Plain data as bytes ------------------------*- C++ -*-===//
//
// For the pipe from a worker and for the caches. Only the build that wrote the
// bytes reads them, so they carry neither names nor a version. File names and
// repairs need not be UTF-8, which rules out JSON.
//
// Numbers, enums, strings, optionals, pairs, tuples and containers need no
// help. A struct lists its members once, with SYNCLINT_MEMBERS.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_SUPPORT_SERIALIZE_H
#define SYNCLINT_SUPPORT_SERIALIZE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/DataExtractor.h"
#include <optional>
#include <string>
#include <tuple>

/// Goes in the namespace of \p Type. The structured binding stops compiling
/// when the type gains a member, so none can be forgotten.
#define SYNCLINT_MEMBERS(Type, ...)                                            \
  [[maybe_unused]] inline auto membersOf(Type &Object) {                       \
    auto &[__VA_ARGS__] = Object;                                              \
    return std::tie(__VA_ARGS__);                                              \
  }

namespace synclint {
namespace serial {

template <typename T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;
template <typename T>
concept Optional = requires(T Value) { Value.has_value(); };
template <typename T>
concept Tuple = requires { std::tuple_size<T>::value; };
template <typename T>
concept Container = requires(T Value) { Value.begin(); };
template <typename T>
concept Map = requires { typename T::mapped_type; };

class Writer {
public:
  explicit Writer(llvm::StringRef Root);

  void write(const std::string &Text);
  void write(llvm::StringRef Blob);

  template <typename T> void write(const T &Value) {
    if constexpr (Number<T>) {
      writeNumber(static_cast<uint64_t>(Value));
    } else if constexpr (Optional<T>) {
      write(Value.has_value());
      if (Value)
        write(*Value);
    } else if constexpr (Tuple<T>) {
      std::apply([&](const auto &...Part) { (write(Part), ...); }, Value);
    } else if constexpr (Container<T>) {
      write(Value.size());
      for (const auto &Item : Value)
        write(Item);
    } else {
      write(membersOf(const_cast<T &>(Value)));
    }
  }

  std::string take() { return std::move(Bytes); }

private:
  void writeNumber(uint64_t Value);

  std::string Bytes, RootPrefix;
};

class Reader {
public:
  Reader(llvm::StringRef Bytes, llvm::StringRef Root);

  void read(std::string &Text);
  void read(llvm::StringRef &Blob);

  template <typename T> void read(T &Value) {
    if constexpr (Number<T>) {
      Value = static_cast<T>(readNumber());
    } else if constexpr (Optional<T>) {
      Value.reset();
      if (readNumber())
        read(Value.emplace());
    } else if constexpr (Tuple<T>) {
      std::apply([&](auto &...Part) { (read(Part), ...); }, Value);
    } else if constexpr (Map<T>) {
      readItems<std::pair<typename T::key_type, typename T::mapped_type>>(
          Value);
    } else if constexpr (Container<T>) {
      readItems<typename T::value_type>(Value);
    } else {
      auto Members = membersOf(Value);
      read(Members);
    }
  }

  /// Whether exactly all the bytes were read. Must be called.
  bool finish();

private:
  uint64_t readNumber() { return Data.getULEB128(At); }

  template <typename Item, typename T> void readItems(T &Items) {
    Items.clear();
    for (uint64_t Left = readNumber(); At && Left != 0; --Left) {
      Item Next{};
      read(Next);
      Items.insert(Items.end(), std::move(Next));
    }
  }

  llvm::DataExtractor Data;
  llvm::DataExtractor::Cursor At{0};
  std::string RootPrefix;
};

} // namespace serial

/// Paths below \p Root, wherever they stand in a std::string, are written
/// relative to it, so that they can be read under another root.
template <typename T>
std::string serialize(const T &Value, llvm::StringRef Root = "") {
  serial::Writer Out(Root);
  Out.write(Value);
  return Out.take();
}

/// A StringRef in the result points into \p Bytes, at a multiple of 8 from
/// their start. So a large one can be used where its file is mapped.
template <typename T>
std::optional<T> deserialize(llvm::StringRef Bytes, llvm::StringRef Root = "") {
  serial::Reader In(Bytes, Root);
  T Value{};
  In.read(Value);
  if (!In.finish())
    return std::nullopt;
  return Value;
}

/// For bytes that go to a file. The checksum covers the file's \p Name too, so
/// that no file can pass for another.
void appendChecksum(std::string &Bytes, llvm::StringRef Name);

/// Takes the checksum off \p Bytes, and returns it if it holds.
std::optional<uint64_t> consumeChecksum(llvm::StringRef &Bytes,
                                        llvm::StringRef Name);

} // namespace synclint

#endif
