//===- Cub.cpp - CUB's block and warp collectives -------------------------===//

#include "Model/Cub.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace synclint {

namespace {

enum class Needs : uint8_t {
  Nobody,
  Warp,
  /// As many lanes as the class's width, its last number.
  LogicalWarp,
  Block,
  /// The block if it is more than one warp, and otherwise that warp.
  WideBlock,
  /// The block when given a count of valid items, and otherwise the warp.
  BlockIfGuarded,
  /// The block with time slicing, and otherwise the warp.
  BlockIfSliced,
};

struct Row {
  llvm::StringLiteral Class, Method;
  /// The end of the algorithm's name.
  llvm::StringLiteral Algorithm;
  Needs Group;
};

} // namespace

using enum Needs;

// The first match wins.
// clang-format off
static constexpr Row Collectives[] = {
    {"BlockRunLengthDecode",    "BlockRunLengthDecode", "", Block},
    {"BlockRunLengthDecode",    "*",             "", Nobody},
    {"BlockReduce",             "*",             "RAKING", WideBlock},
    {"BlockReduce",             "*",             "COMMUTATIVE_ONLY", WideBlock},
    {"BlockReduce",             "*",             "", Block},
    {"BlockScan",               "*",             "WARP_SCANS", Block},
    {"BlockScan",               "*",             "", WideBlock},
    {"BlockLoad",               "*",             "WARP_TRANSPOSE", Warp},
    {"BlockLoad",               "*",             "TRANSPOSE", Block},
    {"BlockLoad",               "*",             "TIMESLICED", Block},
    {"BlockLoad",               "*",             "", Nobody},
    {"BlockStore",              "*",             "WARP_TRANSPOSE", BlockIfGuarded},
    {"BlockStore",              "*",             "TRANSPOSE", Block},
    {"BlockStore",              "*",             "TIMESLICED", Block},
    {"BlockStore",              "*",             "", Nobody},
    {"BlockExchange",           "BlockedToWarpStriped", "", BlockIfSliced},
    {"BlockExchange",           "WarpStripedToBlocked", "", BlockIfSliced},
    {"BlockExchange",           "*",             "", Block},
    {"BlockRadixSort",          "*",             "", Block},
    {"BlockRadixRank",          "*",             "", Block},
    {"BlockRadixRankMatch*",    "*",             "", Block},
    {"BlockMergeSort",          "*",             "", Block},
    {"BlockDiscontinuity",      "*",             "", Block},
    {"BlockAdjacentDifference", "*",             "", Block},
    {"BlockShuffle",            "*",             "", Block},
    {"BlockHistogram",          "InitHistogram", "", Nobody},
    {"BlockHistogram",          "Composite",     "ATOMIC", Nobody},
    {"BlockHistogram",          "*",             "", Block},
    {"WarpReduce",              "*",             "", LogicalWarp},
    {"WarpScan",                "*",             "", LogicalWarp},
    {"WarpExchange",            "*",             "", LogicalWarp},
    {"WarpMergeSort",           "*",             "", LogicalWarp},
    {"WarpLoad",                "*",             "TRANSPOSE", LogicalWarp},
    {"WarpLoad",                "*",             "", Nobody},
    {"WarpStore",               "*",             "TRANSPOSE", LogicalWarp},
    {"WarpStore",               "*",             "", Nobody},
};
// clang-format on

bool isCubNamespace(llvm::StringRef Name) {
  return Name == "cub" || Name == "hipcub";
}

bool isCubCollectiveClass(llvm::StringRef Class) {
  return llvm::any_of(
      Collectives, [&](const Row &R) { return matchesName(R.Class, Class); });
}

static std::optional<int64_t> logicalWidth(const CubCall &Call,
                                           unsigned WarpSize) {
  // Classes that hold several items a thread name that count first.
  const unsigned Index = Call.Class != "WarpReduce" && Call.Class != "WarpScan";
  return Index < Call.Numbers.size() ? Call.Numbers[Index] : WarpSize;
}

static Scope resolve(Needs Group, const CubCall &Call, unsigned WarpSize) {
  const Scope WarpScope = scopeOfLanes(WarpSize);
  const auto Number = [&](unsigned Index, int64_t Default) {
    return Index < Call.Numbers.size() ? Call.Numbers[Index] : Default;
  };
  switch (Group) {
  case Nobody:
    return Scope::Thread;
  case Warp:
    return WarpScope;
  case LogicalWarp: {
    const auto Width = logicalWidth(Call, WarpSize);
    return Width ? std::min(scopeOfLanes(*Width), WarpScope) : Scope::Lanes2;
  }
  case Block:
    return Scope::Block;
  case WideBlock: {
    const auto X = Number(0, 1), Y = Number(1, 1), Z = Number(2, 1);
    return X && Y && Z && *X * *Y * *Z <= WarpSize
               ? scopeOfLanes(llvm::PowerOf2Ceil(*X * *Y * *Z))
               : Scope::Block;
  }
  case BlockIfGuarded:
    return Call.ArgumentCount > 2 ? Scope::Block : WarpScope;
  case BlockIfSliced:
    return Number(2, 0) == 0 ? WarpScope : Scope::Block;
  }
  llvm_unreachable("covered switch");
}

static StorageUse storageUse(const CubCall &Call, const Row &R, Scope Group) {
  using enum StorageUse;
  const auto Runs = [&](llvm::StringRef Algorithm) {
    return Call.Algorithm.ends_with(Algorithm);
  };
  // A block of one warp, and a warp's reduction or scan, only shuffle.
  if (Group == Scope::Thread ||
      (R.Group == WideBlock && Group < Scope::Block) ||
      Call.Class == "WarpReduce" || Call.Class == "WarpScan" ||
      Runs("SHUFFLE") || Runs("ATOMIC") ||
      Call.Class == "BlockRunLengthDecode" ||
      (Call.Class == "BlockHistogram" && Call.Method != "Composite"))
    return None;
  const bool IsTimeSliced =
      Runs("TIMESLICED") || (Call.Class == "BlockExchange" &&
                             Call.Numbers.size() > 2 && Call.Numbers[2] != 0);
  if (IsTimeSliced || Call.Class.ends_with("MergeSort"))
    return ReadsLast;
  // Each ends by reading a thread's own cell, or a total that the next call
  // writes only after its first barrier.
  if ((Call.Class == "BlockScan" &&
       (!Runs("WARP_SCANS") || Call.HasPrefixCallback)) ||
      (Call.Class == "BlockStore" && Call.ArgumentCount > 2) ||
      (Call.Class == "BlockRadixRank" && Call.ArgumentCount < 4))
    return Repeatable;
  return Exchange;
}

CubCollective findCubCollective(const CubCall &Call, unsigned WarpSize) {
  // Most constructors only note where their storage is.
  const bool Constructs = Call.Method == Call.Class;
  for (const Row &R : Collectives)
    if (matchesName(R.Class, Call.Class) &&
        (Constructs ? R.Method == Call.Method
                    : matchesName(R.Method, Call.Method)) &&
        Call.Algorithm.ends_with(R.Algorithm)) {
      const bool Broadcasts = Call.Method == "Broadcast";
      if (const int64_t Width = logicalWidth(Call, WarpSize).value_or(0);
          R.Group == LogicalWarp && Width > 0 && Width < WarpSize &&
          !llvm::isPowerOf2_64(Width))
        return {scopeOfLanes(WarpSize), Broadcasts,
                static_cast<unsigned>(Width)};
      const Scope Group = resolve(R.Group, Call, WarpSize);
      return {Group, Broadcasts, 0, storageUse(Call, R, Group)};
    }
  return {Scope::Thread, false};
}

bool isCubAggregate(llvm::StringRef Parameter) {
  return Parameter == "block_aggregate" || Parameter == "warp_aggregate" ||
         Parameter == "total_decoded_size" || Parameter == "block_prefix" ||
         Parameter == "block_suffix";
}

bool isCubInput(llvm::StringRef Method, llvm::StringRef Parameter) {
  if (Method == "Load" || Method == "Store")
    return Parameter.ends_with("items") == (Method == "Store");
  return Parameter.starts_with("input") || Parameter.starts_with("run_");
}

bool isCubPrefixCallback(llvm::StringRef Parameter) {
  return Parameter == "block_prefix_callback_op";
}

} // namespace synclint
