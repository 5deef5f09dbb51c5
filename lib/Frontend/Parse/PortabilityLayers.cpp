//===- PortabilityLayers.cpp - Kokkos, RAJA and the like ------------------===//

#include "Frontend/Parse/PortabilityLayers.h"
#include "Frontend/Files/Preludes.h"
#include "Support/RawTokens.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace synclint {
namespace {

struct Layer {
  StringLiteral Name, Prefix;
};

constexpr Layer Layers[] = {{"Kokkos", "KOKKOS_"},
                            {"RAJA", "RAJA_"},
                            {"AMReX", "AMREX_GPU_"},
                            {"MFEM", "MFEM_"},
                            {"alpaka", "ALPAKA_FN_"}};

/// What follows a layer's prefix in the macros that mark device code.
constexpr StringLiteral Markers[] = {
    "ACC",      "CLASS_LAMBDA", "DEVICE",      "FORCEINLINE_FUNCTION",
    "FUNCTION", "HOST_ACC",     "HOST_DEVICE", "INLINE_FUNCTION",
    "LAMBDA"};

} // namespace

static const Layer *layerOf(StringRef Macro) {
  for (const Layer &Each : Layers)
    if (Macro.starts_with(Each.Prefix) &&
        is_contained(Markers, Macro.drop_front(Each.Prefix.size())))
      return &Each;
  return nullptr;
}

bool isPortabilityMacro(StringRef Name) { return layerOf(Name); }

static bool
expandsToDevice(clang::Preprocessor &PP, const clang::IdentifierInfo *Name,
                SmallPtrSetImpl<const clang::IdentifierInfo *> &Seen) {
  if (!Name || !Seen.insert(Name).second)
    return false;
  if (Name->isStr("__device__") || Name->isStr("device"))
    return true;
  const clang::MacroInfo *Macro = PP.getMacroInfo(Name);
  return Macro && any_of(Macro->tokens(), [&](const clang::Token &Part) {
           return expandsToDevice(PP, Part.getIdentifierInfo(), Seen);
         });
}

/// Empty if \p Macro makes device code, as it is meant to.
static std::string whyInactive(clang::Preprocessor &PP, StringRef Macro) {
  StringRef Library = layerOf(Macro)->Name;
  const clang::IdentifierInfo *Name = PP.getIdentifierInfo(Macro);
  const clang::MacroInfo *Definition = PP.getMacroInfo(Name);
  // Our guess at the macro does not bring the layer's barriers with it.
  if (!Definition || PP.getSourceManager()
                         .getFilename(Definition->getDefinitionLoc())
                         .starts_with(VirtualPreludeRoot))
    return formatv("no header defines it; give -I for the headers of {0}, or "
                   "use -p",
                   Library);
  SmallPtrSet<const clang::IdentifierInfo *, 8> Seen;
  if (expandsToDevice(PP, Name, Seen))
    return {};
  return formatv(
      "{0} is not set up for a GPU here; give -I for its CUDA or HIP "
      "build, or use -p",
      Library);
}

std::optional<Note> findInactiveLayer(clang::Preprocessor &PP,
                                      const ParseLog &Log,
                                      ArrayRef<clang::FileID> Files) {
  const clang::SourceManager &Sources = PP.getSourceManager();
  for (clang::FileID File : Files) {
    StringRef Text = Sources.getBufferData(File);
    if (none_of(Layers, [&](auto &Each) { return Text.contains(Each.Prefix); }))
      continue;
    const std::vector<RawToken> Tokens = lexRaw(Text);
    for (ArrayRef<RawToken> Rest = Tokens; !Rest.empty();) {
      if (!takeDirective(Rest).empty())
        continue;
      StringRef Word = Rest.consume_front().Text;
      if (!layerOf(Word))
        continue;
      std::string Reason = whyInactive(PP, Word);
      unsigned Offset = Word.data() - Text.data();
      clang::SourceLocation Loc = Sources.getComposedLoc(File, Offset);
      if (Reason.empty() ||
          any_of(Log.SkippedRanges, [&](clang::SourceRange Skipped) {
            return Skipped.fullyContains(Loc);
          }))
        continue;
      unsigned Line = Sources.getLineNumber(File, Offset);
      unsigned Column = Sources.getColumnNumber(File, Offset);
      unsigned Length = Word.size();
      return Note{
          {Sources.getFilename(Loc).str(), Line, Column, Line, Column + Length,
           Offset, Length},
          formatv("the code marked {0} was not analysed: {1}", Word, Reason)};
    }
  }
  return std::nullopt;
}

} // namespace synclint
