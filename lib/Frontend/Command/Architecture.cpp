//===- Architecture.cpp - GPU architectures and their macros --------------===//

#include "Frontend/Command/Architecture.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace synclint {
namespace {

/// The parts of "sm_100a".
struct NvidiaArchitecture {
  unsigned Number = 0;
  /// "a" for the features of this very GPU, "f" for those of its family.
  StringRef Suffix;
};

std::optional<NvidiaArchitecture> parseNvidia(StringRef Name) {
  NvidiaArchitecture Parts;
  if (!Name.consume_front("sm_") && !Name.consume_front("compute_") &&
      !Name.consume_front("lto_"))
    return std::nullopt;
  if (Name.consumeInteger(10, Parts.Number) || Parts.Number < 10 ||
      Parts.Number > 999 || !is_contained({"", "a", "f"}, Name))
    return std::nullopt;
  Parts.Suffix = Name;
  return Parts;
}

/// 9 for "gfx90a", and 11 for "gfx1100" and "gfx11-generic".
unsigned amdGeneration(StringRef Name) {
  Name.consume_front("gfx");
  unsigned Generation = 0;
  Name.take_front(Name.starts_with("1") ? 2 : 1).getAsInteger(10, Generation);
  return Generation;
}

} // namespace

std::optional<std::string> canonicalArchitecture(StringRef Name) {
  if (std::optional<NvidiaArchitecture> Parts = parseNvidia(Name))
    return ("sm_" + Twine(Parts->Number) + Parts->Suffix).str();
  Name = Name.split(':').first;
  auto IsNameCharacter = [](char C) { return isAlnum(C) || C == '-'; };
  if (Name.starts_with("gfx") && amdGeneration(Name) >= 6 &&
      all_of(Name, IsNameCharacter))
    return Name.str();
  return std::nullopt;
}

Dialect dialectOf(StringRef Architecture) {
  return Architecture.starts_with("gfx") ? Dialect::HIP : Dialect::CUDA;
}

ArrayRef<StringLiteral> usualArchitectures(Dialect Language) {
  static constexpr StringLiteral Nvidia[] = {
      "sm_90a", "sm_90",   "sm_100",  "sm_100a", "sm_103a", "sm_110a",
      "sm_120", "sm_120a", "sm_121a", "sm_89",   "sm_87",   "sm_86",
      "sm_80",  "sm_75",   "sm_72",   "sm_70",   "sm_61",   "sm_60",
      "sm_53",  "sm_52",   "sm_50",   "sm_35"};
  static constexpr StringLiteral Amd[] = {
      "gfx942",  "gfx1100", "gfx950",  "gfx1200", "gfx1201",
      "gfx1151", "gfx1030", "gfx1010", "gfx90a",  "gfx908",
      "gfx906",  "gfx900",  "gfx803"};
  if (Language == Dialect::HIP)
    return Amd;
  return Nvidia;
}

bool isOlder(StringRef A, StringRef B) {
  auto Age = [](StringRef Name) {
    std::optional<NvidiaArchitecture> Parts = parseNvidia(Name);
    return std::pair(Parts ? Parts->Number : amdGeneration(Name), Name);
  };
  return Age(A) < Age(B);
}

std::string clangArchitecture(StringRef Architecture) {
  if (dialectOf(Architecture) == Dialect::CUDA)
    return "sm_90";
  if (clang::StringToOffloadArch(Architecture) != clang::OffloadArch::UNKNOWN)
    return Architecture.str();
  return amdGeneration(Architecture) < 10 ? "gfx942" : "gfx1200";
}

unsigned warpSize(StringRef Architecture, ArrayRef<std::string> ClangFlags) {
  if (dialectOf(Architecture) == Dialect::CUDA)
    return 32;
  bool IsWide = amdGeneration(Architecture) < 10 ||
                is_contained(ClangFlags, "-mwavefrontsize64");
  return IsWide ? 64 : 32;
}

bool runsInLockstep(StringRef Architecture) {
  std::optional<NvidiaArchitecture> Parts = parseNvidia(Architecture);
  return Parts ? Parts->Number < 70 : dialectOf(Architecture) == Dialect::HIP;
}

std::vector<std::string> architectureMacros(StringRef Architecture,
                                            unsigned WarpSize) {
  std::optional<NvidiaArchitecture> Parts = parseNvidia(Architecture);
  if (!Parts) {
    std::string Name = Architecture.str();
    replace(Name, '-', '_');
    return {"__" + Name + "__=1",
            "__GFX" + utostr(amdGeneration(Architecture)) + "__=1",
            "__AMDGCN_WAVEFRONT_SIZE=" + utostr(WarpSize),
            "__AMDGCN_WAVEFRONT_SIZE__=" + utostr(WarpSize)};
  }
  std::string Value = utostr(Parts->Number * 10);
  std::vector<std::string> Macros = {"__CUDA_ARCH__=" + Value,
                                     "__CUDA_ARCH_LIST__=" + Value};
  if (!Parts->Suffix.empty())
    Macros.push_back("__CUDA_ARCH_FAMILY_SPECIFIC__=" + Value);
  if (Parts->Suffix == "a")
    append_values(Macros, "__CUDA_ARCH_SPECIFIC__=" + Value,
                  "__CUDA_ARCH_FEAT_SM" + utostr(Parts->Number) + "_ALL=1");
  return Macros;
}

bool isArchitectureMacro(StringRef Name) {
  return (Name.starts_with("__CUDA_ARCH_") && !Name.contains("_HAS_")) ||
         Name.starts_with("__gfx") || Name.starts_with("__GFX") ||
         Name.starts_with("__AMDGCN_WAVEFRONT_SIZE");
}

} // namespace synclint
