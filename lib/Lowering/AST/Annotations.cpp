//===- Annotations.cpp - synclint's comments in source --------------------===//

#include "Lowering/AST/Annotations.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace synclint {

static constexpr StringRef Marker = "synclint:";

const Annotations::ScopeByLine &Annotations::read(FileID File) {
  const auto [Entry, IsNew] = Files.try_emplace(File);
  const SourceManager &Sources = Context.getSourceManager();
  const auto Buffer = IsNew ? Sources.getBufferOrNone(File) : std::nullopt;
  if (!Buffer || !Buffer->getBuffer().contains(Marker))
    return Entry->second;

  Lexer Tokens(File, *Buffer, Sources, Context.getLangOpts());
  Tokens.SetCommentRetentionState(true);
  std::optional<Scope> Pending;
  Token Next;
  for (Tokens.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Tokens.LexFromRawLexer(Next)) {
    const unsigned Line = Sources.getSpellingLineNumber(Next.getLocation());
    if (Next.isNot(tok::comment)) {
      if (const auto Uniform = std::exchange(Pending, std::nullopt))
        Entry->second[Line] = *Uniform;
      continue;
    }
    StringRef Text(Sources.getCharacterData(Next.getLocation()),
                   Next.getLength());
    Text = Text.ltrim("/*!< \t");
    if (!Text.consume_front(Marker))
      continue;
    Text = Text.ltrim();
    const auto Uniform =
        Text.consume_front("uniform(") && Text.contains(')')
            ? parseScope(Text.split(')').first.trim(), WarpSize)
            : std::nullopt;
    if (!Uniform)
      Malformed.push_back(Next.getLocation());
    else if (Next.isAtStartOfLine())
      Pending = Uniform;
    else
      Entry->second[Line] = *Uniform;
  }
  return Entry->second;
}

std::optional<Scope> Annotations::findScopeAt(SourceLocation Loc) {
  const SourceManager &Sources = Context.getSourceManager();
  if (Sources.isInSystemHeader(Loc))
    return std::nullopt;
  Loc = Sources.getExpansionLoc(Loc);
  const ScopeByLine &Lines = read(Sources.getFileID(Loc));
  if (Lines.empty())
    return std::nullopt;
  const auto Found = Lines.find(Sources.getSpellingLineNumber(Loc));
  return Found == Lines.end() ? std::nullopt : std::optional(Found->second);
}

std::optional<Scope> Annotations::scopeAt(SourceLocation Loc) {
  if (Loc.isInvalid())
    return std::nullopt;
  const auto [Entry, IsNew] = Places.try_emplace(Loc);
  if (IsNew)
    Entry->second = findScopeAt(Loc);
  return Entry->second;
}

std::optional<Scope> Annotations::uniformScope(const Decl &D) {
  const SourceManager &Sources = Context.getSourceManager();
  for (const Decl *Declaration : D.redecls()) {
    auto Uniform = scopeAt(Declaration->getLocation());
    if (!Uniform)
      Uniform = scopeAt(Declaration->getBeginLoc());
    if (const auto *Declarator = dyn_cast<DeclaratorDecl>(Declaration);
        !Uniform && Declarator)
      Uniform = scopeAt(Declarator->getOuterLocStart());
    if (const TemplateDecl *Template = Declaration->getDescribedTemplate();
        !Uniform && Template)
      Uniform = scopeAt(Template->getBeginLoc());
    if (!Uniform)
      continue;
    // A comment on a function's first line is about its result, and not about
    // the variables that share the line.
    const auto *Owner = dyn_cast<FunctionDecl>(D.getDeclContext());
    if (Owner && isa<VarDecl>(D) && !Owner->getReturnType()->isVoidType() &&
        Sources.getExpansionLineNumber(Owner->getLocation()) ==
            Sources.getExpansionLineNumber(D.getLocation()))
      continue;
    return Uniform;
  }
  return std::nullopt;
}

} // namespace synclint
