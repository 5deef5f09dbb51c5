//===- JobEncoding.cpp - Jobs and their results as bytes ------------------===//

#include "Driver/JobEncoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;

namespace synclint {
namespace {

// Each type's members, for the writer and the reader. Structured bindings stop
// compiling when a type gains a member, so none can be forgotten here.
#define SYNCLINT_MEMBERS(Type, ...)                                            \
  template <typename Archive> void visitMembers(Archive &Visit, Type &Value) { \
    auto &[__VA_ARGS__] = Value;                                               \
    std::apply([&](auto &...Member) { (Visit(Member), ...); },                 \
               std::tie(__VA_ARGS__));                                         \
  }

SYNCLINT_MEMBERS(Location, File, Line, Column, EndLine, EndColumn, Offset,
                 Length)
SYNCLINT_MEMBERS(Note, Where, Message)
SYNCLINT_MEMBERS(Edit, Where, Text)
SYNCLINT_MEMBERS(Finding, Kind, Where, Message, Notes, Function, HasExample,
                 Repair, Architectures, Cause, StandIns)
SYNCLINT_MEMBERS(KernelReport, Name, Where, IsKernel, Status, Assumptions,
                 Reason, SyncPoints, StandIn)
SYNCLINT_MEMBERS(Result, Findings, Kernels, Failures, Remarks, Reached)
SYNCLINT_MEMBERS(Dependency, Asked, Path, Answer)
SYNCLINT_MEMBERS(JobResult, Analysis, Errors, Details, Dependencies, UserFiles)

SYNCLINT_MEMBERS(ArgumentFacts, Min, Max, MultipleOf)
SYNCLINT_MEMBERS(KernelFacts, BlockShapes, Arguments)
SYNCLINT_MEMBERS(FunctionFacts, Barrier, UniformResult)
SYNCLINT_MEMBERS(Options, Checks, BlockDim, Kernels, Functions)
SYNCLINT_MEMBERS(FileRequest, File, WorkingDirectory, Flags, Contents,
                 CacheDirectory, Analysis)

#undef SYNCLINT_MEMBERS

template <typename T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

/// A string is written as the pieces between its occurrences of the root.
class Writer {
public:
  explicit Writer(StringRef Root) : Separator((Root + "/").str()) {}

  void operator()(const std::string &Text) {
    SmallVector<StringRef, 2> Pieces;
    StringRef(Text).split(Pieces, Separator, Separator == "/" ? 0 : -1);
    (*this)(Pieces.size());
    for (StringRef Piece : Pieces) {
      (*this)(Piece.size());
      OS << Piece;
    }
  }

  template <typename T> void operator()(const std::optional<T> &Value) {
    (*this)(Value.has_value());
    if (Value)
      (*this)(*Value);
  }

  template <typename K, typename V> void operator()(const std::pair<K, V> &P) {
    (*this)(P.first);
    (*this)(P.second);
  }

  template <typename T> void operator()(const T &Value) {
    if constexpr (Number<T>) {
      encodeULEB128(static_cast<uint64_t>(Value), OS);
    } else if constexpr (requires { Value.begin(); }) {
      (*this)(Value.size());
      for (const auto &Item : Value)
        (*this)(Item);
    } else {
      visitMembers(*this, const_cast<T &>(Value));
    }
  }

  std::string Bytes;

private:
  raw_string_ostream OS{Bytes};
  std::string Separator;
};

class Reader {
public:
  Reader(StringRef Bytes, StringRef Root)
      : Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8),
        Separator((Root + "/").str()) {}

  void operator()(std::string &Text) {
    for (uint64_t Left = Data.getULEB128(At); At && Left != 0;) {
      Text += Data.getBytes(At, Data.getULEB128(At));
      if (--Left != 0)
        Text += Separator;
    }
  }

  template <typename T> void operator()(std::vector<T> &Items) {
    for (uint64_t Left = Data.getULEB128(At); At && Left != 0; --Left)
      (*this)(Items.emplace_back());
  }

  template <typename T> void operator()(T &Value) {
    if constexpr (Number<T>)
      Value = static_cast<T>(Data.getULEB128(At));
    else
      visitMembers(*this, Value);
  }

  /// Whether exactly all the bytes were read.
  bool finish() { return !errorToBool(At.takeError()) && Data.eof(At); }

private:
  DataExtractor Data;
  DataExtractor::Cursor At{0};
  std::string Separator;
};

} // namespace

std::string encodeResult(const JobResult &Checked, StringRef Root) {
  Writer Write(Root);
  Write(Checked);
  return std::move(Write.Bytes);
}

std::optional<JobResult> decodeResult(StringRef Bytes, StringRef Root) {
  Reader Read(Bytes, Root);
  JobResult Checked;
  Read(Checked);
  if (!Read.finish())
    return std::nullopt;
  return Checked;
}

std::string encodeJob(const Job &Work, StringRef Root) {
  FileRequest Request = Work.Request;
  Request.CacheDirectory.clear();
  Request.WorkingDirectory += '/';
  Writer Write(Root);
  Write(Request);
  Write(Work.Signs.InCode);
  Write(Work.Signs.InStrings);
  return std::move(Write.Bytes);
}

} // namespace synclint
