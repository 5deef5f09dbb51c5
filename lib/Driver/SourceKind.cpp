//===- SourceKind.cpp - Which files hold GPU code -------------------------===//

#include "Driver/SourceKind.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace synclint {

SourceKind sourceKindOf(StringRef Path) {
  std::string Extension = sys::path::extension(Path).lower();
  return StringSwitch<SourceKind>(Extension)
      .Cases({".cu", ".hip"}, SourceKind::GpuSource)
      .Case(".cuh", SourceKind::GpuHeader)
      .Cases({".c", ".cc", ".cpp", ".cxx", ".c++"}, SourceKind::CxxSource)
      .Cases({".h", ".hh", ".hpp", ".hxx", ".h++"}, SourceKind::CxxHeader)
      .Cases({".inc", ".inl", ".ipp", ".tcc", ".tpp"}, SourceKind::CxxHeader)
      .Case(".py", SourceKind::Python)
      .Case(".ipynb", SourceKind::Notebook)
      .Default(SourceKind::Other);
}

/// Projects hide __global__ behind macros, but seldom all the rest.
static constexpr StringLiteral CodeSigns[] = {
    "__global__",  "__device__",         "__shared__", "__syncthreads",
    "__syncwarp",  "cooperative_groups", "threadIdx",  "hipThreadIdx_x",
    "hip_runtime", "hipLaunchKernelGGL", "<<<"};

static bool definesDeviceCode(StringRef Text) {
  return Text.contains("__global__") || Text.contains("__device__");
}

GpuSigns findGpuSigns(SourceKind Kind, StringRef Text) {
  GpuSigns Signs{.InCode = Kind == SourceKind::GpuSource ||
                           Kind == SourceKind::GpuHeader};
  if (Signs.InCode && !Text.contains("R\"") && !Text.contains("rtc"))
    return Signs;
  if (none_of(CodeSigns, [&](StringRef Sign) { return Text.contains(Sign); }))
    return Signs;
  if (Kind == SourceKind::Python || Kind == SourceKind::Notebook)
    return {.InStrings = true};

  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = Language.CUDA = true;
  clang::Lexer Lexer({}, Language, Text.begin(), Text.begin(), Text.end());
  clang::Token Token;
  do {
    Lexer.LexFromRawLexer(Token);
    StringRef Spelling(Lexer.getBufferLocation() - Token.getLength(),
                       Token.getLength());
    if (clang::tok::isStringLiteral(Token.getKind())) {
      Signs.InStrings |= definesDeviceCode(Spelling);
      Signs.InCode |= Spelling == "\"hip/hip_runtime.h\"";
    } else {
      Signs.InCode |= is_contained(CodeSigns, Spelling);
    }
  } while (Token.isNot(clang::tok::eof));
  return Signs;
}

} // namespace synclint
