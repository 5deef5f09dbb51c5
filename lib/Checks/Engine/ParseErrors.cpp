//===- ParseErrors.cpp - What parse errors may have hidden ----------------===//

#include "Checks/Engine/ParseErrors.h"
#include "Checks/Engine/UnparsedCode.h"
#include "Lowering/AST/Names.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace synclint {

ParseErrors::ParseErrors(ASTModule &Mod, const ParseLog &Log,
                         const Reporter &Out)
    : Mod(Mod), Log(Log), Out(Out) {
  const SourceManager &Sources = Mod.Context.getSourceManager();
  for (const SourceRange Skipped : Log.SkippedRanges)
    if (Lexer::getSourceText(CharSourceRange::getCharRange(Skipped), Sources,
                             Mod.Context.getLangOpts())
            .split('\n')
            .first.contains("__CUDA_ARCH__"))
      for (const auto &Word : wordsIn(Skipped))
        ++HostOnlyWords[Word.first()];
  if (Log.Errors.empty())
    return;

  llvm::StringMap<SmallVector<const FunctionDecl *>> Kernels;
  for (const FunctionDecl *F : Mod.Index.definitions()) {
    const CharSourceRange Text = Sources.getExpansionRange(F->getSourceRange());
    const auto [File, Begin] = Sources.getDecomposedLoc(Text.getBegin());
    unsigned &End = Definitions[File][Begin];
    End = std::max(End, Sources.getFileOffset(Text.getEnd()));
    if (F->hasAttr<CUDAGlobalAttr>())
      Kernels[identifierOf(*F)].push_back(F);
  }

  // A kernel that the text names more often than the AST does has lost a use.
  for (const FunctionDecl *Host : Mod.Index.definitions()) {
    const SourceLocation Error = Mod.firstErrorIn(Host->getSourceRange());
    if (Error.isInvalid() || !Host->getBody() ||
        Mod.Index.isInstantiated(*Host))
      continue;
    for (const auto &Word : wordsIn(Host->getBody()->getSourceRange())) {
      unsigned Uses = 0;
      const auto Named = Kernels.find(Word.first());
      if (Named == Kernels.end())
        continue;
      for (const FunctionDecl *Kernel : Named->second)
        Uses += llvm::count_if(
            Mod.Index.usesOf(*Kernel),
            [&](const SourceIndex::Use &U) { return U.Owner == Host; });
      if (Uses >= Word.second)
        continue;
      LostUses.try_emplace(Word.first(), Error);
      if (!Host->isDependentContext() ||
          countTransformed(Host->getBody(), Word.first()) < Word.second)
        LostInstances.try_emplace(Word.first(), Error);
    }
  }

  // Outside functions, a broken line may be an instantiation.
  for (const ParseLog::Error &Error : Log.Errors) {
    const std::optional<SourceRange> Gap = gapAround(Error.Loc);
    if (!Gap)
      continue;
    const auto [File, At] = Sources.getDecomposedExpansionLoc(Error.Loc);
    const StringRef Buffer = Sources.getBufferData(File);
    const SourceLocation Start = Sources.getLocForStartOfFile(File);
    const SourceRange Line(
        std::max(Gap->getBegin(),
                 Start.getLocWithOffset(Buffer.rfind('\n', At) + 1)),
        std::min(Gap->getEnd(), Start.getLocWithOffset(std::min(
                                    Buffer.find('\n', At), Buffer.size()))));
    for (const auto &Word : wordsIn(Line))
      if (Kernels.contains(Word.first())) {
        LostUses.try_emplace(Word.first(), Error.Loc);
        LostInstances.try_emplace(Word.first(), Error.Loc);
      }
  }
}

/// How many mentions of \p Name in a template's \p Code are instantiated in
/// spite of its errors. Clang goes on with a block after a statement fails,
/// unless that is a declaration. Any other statement ends at its first error.
unsigned ParseErrors::countTransformed(const Stmt *Code, StringRef Name) const {
  if (!Code)
    return 0;
  const auto Fails = [&](SourceRange Range) {
    return Mod.firstErrorIn(Range).isValid();
  };
  if (isa<Expr, DeclStmt>(Code) && Fails(Code->getSourceRange()))
    return 0;
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Code))
    return Overloads->getName().getAsString() == Name;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Code))
    return Reference->getDecl()->getNameAsString() == Name;
  unsigned Count = 0;
  for (const Stmt *Child : Code->children()) {
    if (!Child)
      continue;
    if (!isa<CompoundStmt>(Code) &&
        Fails({Code->getBeginLoc(), Child->getBeginLoc()}))
      break;
    Count += countTransformed(Child, Name);
    if (isa<DeclStmt>(Child) && Fails(Child->getSourceRange()))
      break;
  }
  return Count;
}

std::optional<SourceRange> ParseErrors::gapAround(SourceLocation Loc) const {
  const SourceManager &Sources = Mod.Context.getSourceManager();
  if (Loc.isInvalid() || Sources.isInSystemHeader(Loc))
    return std::nullopt;
  const auto [File, At] = Sources.getDecomposedExpansionLoc(Loc);
  unsigned Begin = 0, End = Sources.getBufferData(File).size();
  if (const auto InFile = Definitions.find(File); InFile != Definitions.end())
    for (const auto &[From, To] : InFile->second) {
      if (From <= At && At <= To)
        return std::nullopt;
      if (To < At)
        Begin = std::max(Begin, To);
      else
        End = std::min(End, From);
    }
  return SourceRange(Sources.getComposedLoc(File, Begin),
                     Sources.getComposedLoc(File, End));
}

llvm::StringMap<unsigned> ParseErrors::wordsIn(SourceRange Range) const {
  const SourceManager &Sources = Mod.Context.getSourceManager();
  const CharSourceRange Text = Sources.getExpansionRange(Range);
  const auto [File, Begin] = Sources.getDecomposedLoc(Text.getBegin());
  const StringRef Buffer = Sources.getBufferData(File);
  Lexer Tokens(Sources.getLocForStartOfFile(File), Mod.Context.getLangOpts(),
               Buffer.begin(), Buffer.begin() + Begin, Buffer.end());
  llvm::StringMap<unsigned> Words;
  Token Next;
  for (Tokens.LexFromRawLexer(Next);
       Next.isNot(tok::eof) && Next.getLocation() <= Text.getEnd();
       Tokens.LexFromRawLexer(Next))
    if (Next.is(tok::raw_identifier))
      ++Words[Next.getRawIdentifier()];
  return Words;
}

/// What is likely to be missing, and how to supply it.
std::string ParseErrors::adviceFor(const ParseLog::Error *Error) const {
  if (!Log.AbsentSubmodules.empty())
    return "run 'git submodule update --init " + Log.AbsentSubmodules.front() +
           "' for the missing '" + Log.MissingIncludes.front().Name + "'";
  if (!Log.MissingIncludes.empty())
    return "'" + Log.MissingIncludes.front().Name +
           "' was not found, so pass -I with its folder, or use -p";
  if (Error && Error->IsRefusal)
    return "pass the -D or -arch that this #error asks for, or use -p";
  if (const auto [Text, Rest] =
          StringRef(Error ? StringRef(Error->Message) : "").split('\'');
      Text.contains("undeclared") || Text.contains("unknown type"))
    if (const StringRef Name = Rest.split('\'').first; Name.upper() == Name)
      return "if your build defines it, pass -D" + Name.str() +
             "=..., or use -p";
  return "if nvcc or hipcc accepts this, pass your build's -D, -I, -std and "
         "-arch after '--', or use -p";
}

const ParseLog::Error *ParseErrors::errorAt(SourceLocation Loc) const {
  const SourceManager &Sources = Mod.Context.getSourceManager();
  const auto Found = llvm::find_if(Log.Errors, [&](const ParseLog::Error &E) {
    return Sources.getExpansionLoc(E.Loc) == Sources.getExpansionLoc(Loc);
  });
  return Found == Log.Errors.end() ? nullptr : &*Found;
}

Note ParseErrors::noteAt(SourceLocation Loc, StringRef Harm) const {
  // Clang says nothing at the use of a declaration that was itself in error.
  const ParseLog::Error *Error = errorAt(Loc);
  return Out.note(Error ? Error->Loc : Loc,
                  (Error ? StringRef(Error->Message)
                         : "this uses a declaration that did not parse") +
                      Harm + "; " + adviceFor(Error));
}

Note ParseErrors::errorIn(const Function &F) {
  if (Mod.originOf(F))
    return Out.note(F.ErrorLoc, "'" + F.Name + "' did not parse");
  Note Error = noteAt(Mod.range(F.ErrorLoc).getBegin());
  Blamed.insert(Error.Where);
  return Error;
}

std::optional<Note>
ParseErrors::errorHidingUseOf(const FunctionDecl &Kernel) const {
  const auto Lost = LostUses.find(identifierOf(Kernel));
  return Lost == LostUses.end() ? std::nullopt
                                : std::optional(noteAt(Lost->second));
}

std::optional<Note>
ParseErrors::errorHidingInstanceOf(const FunctionDecl &Kernel) const {
  const auto Lost = LostInstances.find(identifierOf(Kernel));
  return Lost == LostInstances.end() ? std::nullopt
                                     : std::optional(noteAt(Lost->second));
}

bool ParseErrors::isNamedInHostOnlyCode(const FunctionDecl &Kernel) const {
  return HostOnlyWords.contains(identifierOf(Kernel));
}

std::set<std::string> ParseErrors::obscuredWords() const {
  std::set<std::string> Words;
  const auto Add = [&](const llvm::StringMap<unsigned> &Counts) {
    for (const StringRef Word : Counts.keys())
      Words.emplace(Word);
  };
  Add(HostOnlyWords);
  if (Log.Errors.empty())
    return Words;
  for (const FunctionDecl *Host : Mod.Index.definitions())
    if (Host->getBody() && !Host->hasAttr<CUDAGlobalAttr>() &&
        !Host->isTemplateInstantiation() &&
        Mod.firstErrorIn(Host->getSourceRange()).isValid())
      Add(wordsIn(Host->getBody()->getSourceRange()));
  // A whole function may be lost.
  llvm::DenseSet<SourceLocation> Gaps;
  for (const ParseLog::Error &Error : Log.Errors)
    if (const auto Gap = gapAround(Error.Loc);
        Gap && Gaps.insert(Gap->getBegin()).second)
      Add(wordsIn(*Gap));
  return Words;
}

void ParseErrors::summarize(Result &Into) const {
  const SourceManager &Sources = Mod.Context.getSourceManager();
  llvm::DenseSet<FileID> Failed;
  const auto FileOf = [&](SourceLocation Loc) {
    return Sources.getFileID(Sources.getExpansionLoc(Loc));
  };
  for (const ParseLog::Error &Error : Log.Errors)
    if (Error.IsRefusal && Failed.insert(FileOf(Error.Loc)).second)
      Into.Failures.push_back(
          noteAt(Error.Loc, "; the file was not analysed as it is built"));
  for (const auto &[Loc, Error] : findUnparsedCode(Mod, Log))
    if (Note Failure =
            noteAt(Error.isValid() ? Error : Loc,
                   "; device code near it did not parse, and was not analysed");
        !Blamed.count(Failure.Where) && Failed.insert(FileOf(Loc)).second)
      Into.Failures.push_back(std::move(Failure));

  std::vector<Note> Harmless;
  for (const ParseLog::MissingInclude &Include : Log.MissingIncludes)
    Harmless.push_back(
        Out.note(Include.Loc, "'" + Include.Name + "' file not found"));
  for (const ParseLog::Error &Error : Log.Errors)
    if (Note Described = Out.note(Error.Loc, Error.Message);
        !Blamed.count(Described.Where) && !Failed.contains(FileOf(Error.Loc)))
      Harmless.push_back(std::move(Described));
  if (Harmless.empty())
    return;
  if (Harmless.size() > 1)
    Harmless.front().Message +=
        llvm::formatv(" (and {0} more parse error{1})", Harmless.size() - 1,
                      Harmless.size() > 2 ? "s" : "");
  Into.Remarks.push_back(Harmless.front());
}

} // namespace synclint
