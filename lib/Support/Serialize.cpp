//===- Serialize.cpp - Plain data as bytes --------------------------------===//

#include "Support/Serialize.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace synclint {
namespace serial {

constexpr Align BlobAlignment = Align::Constant<8>();

Writer::Writer(StringRef Root) : RootPrefix((Root + "/").str()) {}

void Writer::writeNumber(uint64_t Value) {
  raw_string_ostream OS(Bytes);
  encodeULEB128(Value, OS);
}

/// A string is written as the pieces between its occurrences of the root.
void Writer::write(const std::string &Text) {
  SmallVector<StringRef, 2> Pieces;
  StringRef(Text).split(Pieces, RootPrefix, RootPrefix == "/" ? 0 : -1);
  writeNumber(Pieces.size());
  for (StringRef Piece : Pieces) {
    writeNumber(Piece.size());
    Bytes += Piece;
  }
}

void Writer::write(StringRef Blob) {
  writeNumber(Blob.size());
  Bytes.resize(alignTo(Bytes.size(), BlobAlignment));
  Bytes += Blob;
}

Reader::Reader(StringRef Bytes, StringRef Root)
    : Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8),
      RootPrefix((Root + "/").str()) {}

void Reader::read(std::string &Text) {
  Text.clear();
  for (uint64_t Left = readNumber(); At && Left != 0;) {
    Text += Data.getBytes(At, readNumber());
    if (--Left != 0)
      Text += RootPrefix;
  }
}

void Reader::read(StringRef &Blob) {
  const uint64_t Size = readNumber();
  Data.skip(At, offsetToAlignment(At.tell(), BlobAlignment));
  Blob = Data.getBytes(At, Size);
}

bool Reader::finish() { return !errorToBool(At.takeError()) && Data.eof(At); }

} // namespace serial

static uint64_t checksum(StringRef Bytes, StringRef Name) {
  return xxh3_64bits(Bytes) ^ xxh3_64bits(Name);
}

void appendChecksum(std::string &Bytes, StringRef Name) {
  raw_string_ostream OS(Bytes);
  support::endian::write(OS, checksum(Bytes, Name), endianness::little);
}

std::optional<uint64_t> consumeChecksum(StringRef &Bytes, StringRef Name) {
  if (Bytes.size() < sizeof(uint64_t))
    return std::nullopt;
  Bytes = Bytes.drop_back(sizeof(uint64_t));
  const uint64_t Stored = support::endian::read64le(Bytes.end());
  if (Stored != checksum(Bytes, Name))
    return std::nullopt;
  return Stored;
}

} // namespace synclint
