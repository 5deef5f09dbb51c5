//===- UnparsedCode.cpp - GPU code that the AST lacks ---------------------===//

#include "Checks/Engine/UnparsedCode.h"
#include "Lowering/AST/Names.h"
#include "Model/SyncWords.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace synclint {
namespace {

struct Word {
  SourceLocation Loc;
  tok::TokenKind Kind;
  StringRef Text;
};

class TextReader {
public:
  TextReader(ASTModule &Mod, const ParseLog &Log);

  void read(FileID File, std::vector<UnparsedCode> &Found) const;

private:
  std::vector<Word> compiledTokens(FileID File) const;
  bool isSyncPoint(const Word &Each) const {
    return spellsSyncPoint(Each.Text) || Log.SyncMacros.contains(Each.Text);
  }
  bool startsKernel(ArrayRef<Word> Text, bool HasError) const;
  bool launchesUnknownKernel(ArrayRef<Word> Before) const;
  bool isInLambda(SourceLocation Loc, const Stmt *Code) const;
  SourceLocation findLost(ArrayRef<Word> Text, const FunctionDecl *Owner,
                          bool HasError) const;

  ASTModule &Mod;
  const SourceManager &Sources;
  const ParseLog &Log;
  /// The function definitions and their ends, by their starts.
  std::map<SourceLocation, std::pair<SourceLocation, const FunctionDecl *>>
      Definitions;
  std::map<SourceLocation, SourceLocation> SkippedEnds;
  llvm::StringSet<> Kernels;
};

} // namespace

static bool runsOnDevice(const FunctionDecl &F) {
  return F.hasAttr<CUDADeviceAttr>() || F.hasAttr<CUDAGlobalAttr>();
}

TextReader::TextReader(ASTModule &Mod, const ParseLog &Log)
    : Mod(Mod), Sources(Mod.Context.getSourceManager()), Log(Log) {
  for (const FunctionDecl *F : Mod.Index.definitions()) {
    const CharSourceRange Text = Sources.getExpansionRange(F->getSourceRange());
    auto &[End, Owner] =
        Definitions.try_emplace(Text.getBegin(), Text.getBegin(), F)
            .first->second;
    if (End < Text.getEnd())
      std::tie(End, Owner) = std::pair(Text.getEnd(), F);
    if (F->hasAttr<CUDAGlobalAttr>())
      Kernels.insert(identifierOf(*F));
  }
  for (const SourceRange Skipped : Log.SkippedRanges)
    SkippedEnds[Skipped.getBegin()] = Skipped.getEnd();
}

std::vector<Word> TextReader::compiledTokens(FileID File) const {
  Lexer Tokens(File, Sources.getBufferOrFake(File), Sources,
               Mod.Context.getLangOpts());
  std::vector<Word> Words;
  SourceLocation SkippedUntil;
  bool InDirective = false;
  Token Next;
  for (Tokens.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Tokens.LexFromRawLexer(Next)) {
    const SourceLocation Loc = Next.getLocation();
    if (Next.isAtStartOfLine())
      InDirective = Next.is(tok::hash);
    if (const auto Skipped = SkippedEnds.find(Loc);
        Skipped != SkippedEnds.end())
      SkippedUntil = Skipped->second;
    if (!InDirective && Loc >= SkippedUntil)
      Words.push_back({Loc,
                       Next.getKind(),
                       {Sources.getCharacterData(Loc), Next.getLength()}});
  }
  return Words;
}

/// Without a body it was only a declaration. A macro may stand for an explicit
/// instantiation, so it counts only beside an error.
bool TextReader::startsKernel(ArrayRef<Word> Text, bool HasError) const {
  const StringRef First = Text.front().Text;
  if (First != "__global__" && First != "__launch_bounds__" &&
      !(HasError && Log.KernelMacros.contains(First)))
    return false;
  const Word *End = llvm::find_if(Text, [](const Word &Each) {
    return Each.Kind == tok::semi || Each.Kind == tok::l_brace;
  });
  return End != Text.end() && End->Kind == tok::l_brace;
}

/// A kernel that has a definition answers for its own lost launches.
bool TextReader::launchesUnknownKernel(ArrayRef<Word> Before) const {
  const Word *Start =
      llvm::find_if(llvm::reverse(Before), [](const Word &Each) {
        return llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace},
                                  Each.Kind);
      }).base();
  const ArrayRef<Word> Callee(Start, Before.end());
  return Mod.firstErrorIn({Callee.front().Loc, Callee.back().Loc}).isValid() &&
         llvm::none_of(Callee, [&](const Word &Each) {
           return Kernels.contains(Each.Text);
         });
}

/// Whether the AST has a lambda around \p Loc that has no error of its own.
bool TextReader::isInLambda(SourceLocation Loc, const Stmt *Code) const {
  for (SmallVector<const Stmt *> Work = {Code}; !Work.empty();) {
    const Stmt *Next = Work.pop_back_val();
    if (!Next)
      continue;
    if (isa<LambdaExpr>(Next) &&
        Mod.firstErrorIn(Next->getSourceRange()).isInvalid())
      if (const CharSourceRange Text =
              Sources.getExpansionRange(Next->getSourceRange());
          Text.getBegin() <= Loc && Loc <= Text.getEnd())
        return true;
    llvm::append_range(Work, Next->children());
  }
  return false;
}

/// \p Text is that of \p Owner or, if that is null, lies between two functions.
SourceLocation TextReader::findLost(ArrayRef<Word> Text,
                                    const FunctionDecl *Owner,
                                    bool HasError) const {
  for (const auto &[Index, Each] : llvm::enumerate(Text)) {
    if (isSyncPoint(Each) && !(Owner && isInLambda(Each.Loc, Owner->getBody())))
      return Each.Loc;
    if (Each.Kind == tok::lesslessless &&
        (!Owner || launchesUnknownKernel(Text.take_front(Index + 1))))
      return Each.Loc;
    if (!Owner && startsKernel(Text.drop_front(Index), HasError))
      return Each.Loc;
    // An unknown macro with a body passes for a host function with a bad head.
    if (HasError && Each.Text == "threadIdx" &&
        (!Owner || (Owner->isInvalidDecl() && !runsOnDevice(*Owner))))
      return Each.Loc;
  }
  return {};
}

void TextReader::read(FileID File, std::vector<UnparsedCode> &Found) const {
  const std::vector<Word> Words = compiledTokens(File);
  for (ArrayRef<Word> Rest = Words; !Rest.empty();) {
    const auto Next = Definitions.lower_bound(Rest.front().Loc);
    const bool IsFunction =
        Next != Definitions.end() && Next->first == Rest.front().Loc;
    const ArrayRef<Word> Text = Rest.take_while([&](const Word &Each) {
      return IsFunction ? Each.Loc <= Next->second.first
                        : Next == Definitions.end() || Each.Loc < Next->first;
    });
    assert(!Text.empty() && "a function ends before it starts");
    Rest = Rest.drop_front(Text.size());

    const SourceLocation Error =
        Mod.firstErrorIn({Text.front().Loc, Text.back().Loc});
    const FunctionDecl *Owner = IsFunction ? Next->second.second : nullptr;
    if (Owner && runsOnDevice(*Owner) && Error.isInvalid())
      continue;
    if (const SourceLocation Lost = findLost(Text, Owner, Error.isValid());
        Lost.isValid() && !Sources.isInSystemHeader(Lost))
      Found.push_back({Lost, Error});
  }
}

std::vector<UnparsedCode> findUnparsedCode(ASTModule &Mod,
                                           const ParseLog &Log) {
  std::vector<UnparsedCode> Found;
  if (Log.Errors.empty())
    return Found;
  const TextReader Reader(Mod, Log);
  for (const FileID File : Log.Files)
    Reader.read(File, Found);
  return Found;
}

} // namespace synclint
