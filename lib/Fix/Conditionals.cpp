//===- Conditionals.cpp - What stands under #if ---------------------------===//

#include "Fix/Conditionals.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace synclint::fix {
namespace {

struct Directive {
  Span Where;
  StringRef Keyword;
  /// Its first name other than `defined`.
  StringRef Macro;
  /// Only directives come before it in the file, or only directives after it.
  bool IsInPrologue = false, IsInEpilogue = false;
};

} // namespace

static std::vector<Directive> readDirectives(const ASTContext &Context,
                                             FileID File) {
  const SourceManager &Sources = Context.getSourceManager();
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources,
            Context.getLangOpts());
  std::vector<Directive> Directives;
  std::optional<size_t> BeforeLastCode;
  bool InDirective = false;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next)) {
    unsigned Offset = Sources.getFileOffset(Next.getLocation());
    if (Next.isAtStartOfLine()) {
      InDirective = Next.is(tok::hash);
      if (InDirective)
        Directives.push_back({{Offset, Offset}, "", "", !BeforeLastCode});
      else
        BeforeLastCode = Directives.size();
    }
    if (!InDirective)
      continue;
    Directive &Current = Directives.back();
    Current.Where.End = Offset + Next.getLength();
    if (Next.is(tok::raw_identifier) && Current.Macro.empty() &&
        Next.getRawIdentifier() != "defined")
      (Current.Keyword.empty() ? Current.Keyword : Current.Macro) =
          Next.getRawIdentifier();
  }
  for (Directive &Late :
       llvm::drop_begin(Directives, BeforeLastCode.value_or(0)))
    Late.IsInEpilogue = true;
  llvm::erase_if(Directives,
                 [](const Directive &D) { return D.Keyword == "pragma"; });
  return Directives;
}

/// Whether the conditional from \p First to \p Last is an include guard.
static bool isIncludeGuard(ArrayRef<Directive> All, const Directive &First,
                           const Directive &Last) {
  return &First == All.begin() && &Last == &All.back() && First.IsInPrologue &&
         Last.IsInEpilogue && All[1].Keyword == "define" &&
         All[1].Macro == First.Macro;
}

Conditionals::Conditionals(const ASTContext &Context, SourceLocation Function)
    : Context(Context), Sources(Context.getSourceManager()) {
  for (SourceLocation Loc = Function; Loc.isValid();
       Loc = Sources.getIncludeLoc(Path.back().first))
    Path.push_back(Sources.getDecomposedExpansionLoc(Loc));
}

bool Conditionals::Outline::overlapsArm(Span Where) const {
  return llvm::any_of(Arms, [&](Span Arm) {
    return Arm.Begin <= Where.End && Where.Begin < Arm.End;
  });
}

const Conditionals::Outline &Conditionals::outlineOf(FileID File) const {
  auto [Entry, IsNew] = Outlines.try_emplace(File);
  Outline &Result = Entry->second;
  if (!IsNew)
    return Result;

  std::vector<Directive> Directives = readDirectives(Context, File);
  SmallVector<const Directive *> Open;
  for (const Directive &Next : Directives) {
    bool BeginsOtherArm = Next.Keyword.starts_with("el");
    if ((BeginsOtherArm || Next.Keyword == "endif") && !Open.empty()) {
      const Directive &First = *Open.pop_back_val();
      Span Arm{First.Where.Begin, Next.Where.Begin};
      // A header may hold nothing but the default of one macro.
      if (isIncludeGuard(Directives, First, Next))
        Result.ConditionalMacros.insert(First.Macro);
      else if (llvm::none_of(Path, [&](FileIDAndOffset Step) {
                 return Step.first == File && Arm.contains(Step.second);
               }))
        Result.Arms.push_back(Arm);
    }
    if (BeginsOtherArm || Next.Keyword.starts_with("if"))
      Open.push_back(&Next);
  }
  for (const Directive &Next : Directives) {
    if (Next.Keyword == "define")
      Result.Definitions.push_back({Next.Where, Next.Macro});
    if ((Next.Keyword == "define" || Next.Keyword == "undef") &&
        Result.overlapsArm(Next.Where))
      Result.ConditionalMacros.insert(Next.Macro);
  }
  return Result;
}

bool Conditionals::isConditional(SourceRange Range) const {
  if (Range.isInvalid() || Sources.isInSystemHeader(Range.getBegin()))
    return false;
  auto [File, Begin] = Sources.getDecomposedExpansionLoc(Range.getBegin());
  auto [LastFile, End] = Sources.getDecomposedExpansionLoc(Range.getEnd());
  return File != LastFile || outlineOf(File).overlapsArm({Begin, End}) ||
         isConditional(Sources.getIncludeLoc(File));
}

/// \p Spelling is a token in the body of a macro.
bool Conditionals::isConditionalDefinition(SourceLocation Spelling) const {
  // A pasted token is judged by the macro that pasted it.
  if (Sources.isWrittenInScratchSpace(Spelling))
    return false;
  if (Sources.isInPredefinedFile(Spelling) || isConditional(Spelling))
    return true;
  if (Sources.isInSystemHeader(Spelling))
    return false;
  auto [File, Offset] = Sources.getDecomposedLoc(Spelling);
  const Outline &Home = outlineOf(File);
  return llvm::any_of(Home.Definitions, [&](const Definition &Macro) {
    return Macro.Where.contains(Offset) &&
           (Home.ConditionalMacros.contains(Macro.Name) ||
            llvm::any_of(Path, [&](FileIDAndOffset Step) {
              return outlineOf(Step.first)
                  .ConditionalMacros.contains(Macro.Name);
            }));
  });
}

bool Conditionals::isFromConditionalMacro(SourceLocation Loc) const {
  for (; Loc.isMacroID();
       Loc = Sources.getImmediateExpansionRange(Loc).getBegin()) {
    SourceLocation Spelling = Sources.getImmediateSpellingLoc(Loc);
    if (Sources.isMacroArgExpansion(Loc)
            ? isFromConditionalMacro(Spelling)
            : isConditionalDefinition(Sources.getSpellingLoc(Spelling)))
      return true;
  }
  return false;
}

} // namespace synclint::fix
