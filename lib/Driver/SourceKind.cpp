//===- SourceKind.cpp - Which files hold GPU code -------------------------===//

#include "Driver/SourceKind.h"
#include "Frontend/Parse/PortabilityLayers.h"
#include "Support/RawTokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace tok = clang::tok;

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

/// How the names of intrinsics and sync points start.
static constexpr StringLiteral IntrinsicPrefixes[] = {
    "__activemask",       "__all_sync",
    "__any_sync",         "__ballot",
    "__barrier_sync",     "__builtin_amdgcn_",
    "__cluster_barrier_", "__match_a",
    "__mbarrier_",        "__nvvm_",
    "__pipeline_",        "__reduce_add_sync",
    "__reduce_and_sync",  "__reduce_max_sync",
    "__reduce_min_sync",  "__reduce_or_sync",
    "__reduce_xor_sync",  "__shfl",
    "__syncthreads",      "this_thread_block"};

static constexpr StringLiteral SyncInstructions[] = {
    "bar.arrive", "bar.red",   "bar.sync", "bar.warp",
    "barrier.",   "s_barrier", ".sync."};

static bool definesDeviceCode(StringRef Text) {
  return Text.contains("__global__") || Text.contains("__device__");
}

static bool isGpuWord(StringRef Word) {
  return is_contained(CodeSigns, Word) || isPortabilityMacro(Word) ||
         any_of(IntrinsicPrefixes,
                [&](StringRef Prefix) { return Word.starts_with(Prefix); });
}

/// Whether \p Rest starts with a macro like CUTLASS_DEVICE, whose definition
/// may be out of sight, at the head of a function or after a lambda's captures.
/// Elsewhere such a name is as likely to be a constant.
static bool startsWithSpecifier(ArrayRef<RawToken> Rest,
                                tok::TokenKind Before) {
  StringRef Name = Rest.consume_front().Text;
  if (Rest.size() < 2 || any_of(Name, isLower))
    return false;
  for (StringRef Ending : {"_INLINE", "_FORCEINLINE", "_FUNC", "_FUNCTION"})
    Name.consume_back(Ending);
  if (!Name.ends_with("DEVICE") && !Name.ends_with("_KERNEL"))
    return false;
  if (Before == tok::r_square)
    return Rest[0].Kind == tok::l_paren;
  return Rest[0].isWord() &&
         (Rest[1].isWord() ||
          is_contained({tok::star, tok::amp, tok::less, tok::coloncolon},
                       Rest[1].Kind));
}

void GpuMacros::add(StringRef Name) {
  std::vector<std::string> Pending = {Name.str()};
  while (!Pending.empty()) {
    std::string Next = std::move(Pending.back());
    Pending.pop_back();
    if (Names.insert(Next).second)
      append_range(Pending, Users.lookup(Next));
  }
}

void GpuMacros::learn(StringRef Text) {
  if (!Text.contains("define"))
    return;
  const std::vector<RawToken> Tokens = lexRaw(Text);
  for (ArrayRef<RawToken> Rest = Tokens; !Rest.empty();) {
    ArrayRef<RawToken> Line = takeDirective(Rest);
    if (Line.empty())
      Rest.consume_front();
    if (Line.size() < 3 || Line[0].Text != "define")
      continue;
    for (const RawToken &Part : Line.drop_front(2)) {
      if (isGpuWord(Part.Text) || contains(Part.Text))
        add(Line[1].Text);
      else if (Part.isWord())
        Users[Part.Text].push_back(Line[1].Text.str());
    }
  }
}

GpuSigns findGpuSigns(SourceKind Kind, StringRef Text,
                      const GpuMacros &Macros) {
  auto Mentions = [](StringRef Whole, ArrayRef<StringLiteral> Parts) {
    return any_of(Parts, [&](StringRef Part) { return Whole.contains(Part); });
  };
  if (Kind == SourceKind::Python || Kind == SourceKind::Notebook)
    return {.InStrings = Mentions(Text, CodeSigns)};
  GpuSigns Signs{.InCode = Kind == SourceKind::GpuSource ||
                           Kind == SourceKind::GpuHeader};
  if (Signs.InCode && !Text.contains("R\"") && !Text.contains("rtc"))
    return Signs;

  const std::vector<RawToken> Tokens = lexRaw(Text);
  bool InAssembly = false, InDirective = false;
  tok::TokenKind Before = tok::unknown;
  for (auto [Index, Token] : enumerate(Tokens)) {
    if (Token.StartsLine)
      InDirective = Token.Kind == tok::hash;
    InAssembly =
        Token.isAsmKeyword() || (InAssembly && Token.Kind != tok::semi);
    if (tok::isStringLiteral(Token.Kind)) {
      Signs.InStrings |= definesDeviceCode(Token.Text);
      Signs.InCode |= Token.Text == "\"hip/hip_runtime.h\"" ||
                      (InAssembly && Mentions(Token.Text, SyncInstructions));
    } else if (!Signs.InCode &&
               (Token.isWord() || Token.Kind == tok::lesslessless)) {
      Signs.InCode =
          isGpuWord(Token.Text) ||
          (!InDirective &&
           (Macros.contains(Token.Text) ||
            startsWithSpecifier(ArrayRef(Tokens).drop_front(Index), Before)));
    }
    Before = Token.Kind;
  }
  return Signs;
}

} // namespace synclint
