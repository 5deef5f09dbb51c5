//===- QuickRecords.cpp - Reads the records of precompiled headers --------===//
//
// Most of a precompiled header is numbers in chunks of six bits, which LLVM
// reads with a call and an unpredictable branch for each chunk. The linker
// sends its readRecord here, where a number takes one load. Any record that is
// unusual goes back to LLVM.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/bit.h"
#include "llvm/Bitstream/BitstreamReader.h"

using namespace llvm;

namespace synclint {
namespace {

class NumberReader {
public:
  NumberReader(ArrayRef<uint8_t> Bytes, uint64_t Bit)
      : Bit(Bit), Bytes(Bytes) {}

  uint64_t fixed(unsigned Width) {
    const uint64_t Value = peek() & maskTrailingOnes<uint64_t>(Width);
    Bit += Width;
    return Value;
  }

  /// A chunk has five bits of the number, and one that says whether more
  /// follow.
  uint64_t chunked() {
    constexpr unsigned ChunksInWord = 9;
    constexpr uint64_t Continues = 0404040404040404040;
    uint64_t Value = 0;
    for (const unsigned Shift : {0U, 5 * ChunksInWord}) {
      const uint64_t Ends = ~peek() & Continues;
      const uint64_t Chunks =
          fixed(Ends ? countr_zero(Ends) + 1 : 6 * ChunksInWord);
#pragma GCC unroll 9
      for (unsigned I = 0; I < ChunksInWord; ++I)
        Value |= (Chunks >> I & uint64_t{31} << 5 * I) << Shift;
      if (Ends)
        return Value;
    }
    GaveUp = true;
    return 0;
  }

  uint64_t operand(const BitCodeAbbrevOp &Op) {
    if (Op.isLiteral())
      return Op.getLiteralValue();
    if (Op.getEncoding() == BitCodeAbbrevOp::Fixed)
      return fixed(Op.getEncodingData());
    GaveUp |=
        Op.getEncoding() != BitCodeAbbrevOp::VBR || Op.getEncodingData() != 6;
    return chunked();
  }

  void array(const BitCodeAbbrevOp &Element, SmallVectorImpl<uint64_t> &Into) {
    for (uint64_t Left = chunked(); Left > 0 && !GaveUp; --Left)
      Into.push_back(operand(Element));
  }

  uint64_t Bit;
  bool GaveUp = false;

private:
  /// The next 57 bits, or more.
  uint64_t peek() {
    GaveUp |= Bit / 8 + sizeof(uint64_t) > Bytes.size();
    return GaveUp ? 0 : support::endian::read64le(&Bytes[Bit / 8]) >> Bit % 8;
  }

  ArrayRef<uint8_t> Bytes;
};

} // namespace

struct QuickCursor : BitstreamCursor {
  Expected<unsigned> read(unsigned AbbrevID, SmallVectorImpl<uint64_t> &Values,
                          StringRef *Blob) asm("__wrap_" SYNCLINT_READ_RECORD);
  Expected<unsigned>
  readAsUsual(unsigned AbbrevID, SmallVectorImpl<uint64_t> &Values,
              StringRef *Blob) asm("__real_" SYNCLINT_READ_RECORD);
};

Expected<unsigned> QuickCursor::read(unsigned AbbrevID,
                                     SmallVectorImpl<uint64_t> &Values,
                                     StringRef *Blob) {
  NumberReader Next(getBitcodeBytes(), GetCurrentBitNo());
  const size_t Earlier = Values.size();
  unsigned Code = 0;
  if (AbbrevID == bitc::UNABBREV_RECORD) {
    Code = Next.chunked();
    Next.array(BitCodeAbbrevOp(BitCodeAbbrevOp::VBR, 6), Values);
  } else {
    Expected<const BitCodeAbbrev *> Layout = getAbbrev(AbbrevID);
    if (!Layout)
      return Layout.takeError();
    const BitCodeAbbrev &Fields = **Layout;
    Code = Next.operand(Fields.getOperandInfo(0));
    for (unsigned I = 1; I < Fields.getNumOperandInfos(); ++I) {
      if (const BitCodeAbbrevOp &Op = Fields.getOperandInfo(I);
          Op.isEncoding() && Op.getEncoding() == BitCodeAbbrevOp::Array)
        Next.array(Fields.getOperandInfo(++I), Values);
      else
        Values.push_back(Next.operand(Op));
    }
  }
  if (Next.GaveUp) {
    Values.truncate(Earlier);
    return readAsUsual(AbbrevID, Values, Blob);
  }
  if (Error E = JumpToBit(Next.Bit))
    return E;
  return Code;
}

} // namespace synclint
