//===- Branches.cpp - Which code each architecture sees -------------------===//

#include "Frontend/Branches.h"
#include "Frontend/Architecture.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/ModuleLoader.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace synclint {

static bool opensCondition(StringRef Keyword) {
  return Keyword.starts_with("if");
}
static bool continuesCondition(StringRef Keyword) {
  return Keyword.starts_with("el");
}

/// The names in the conditions of \p File and of what it includes.
static void collectTested(const UserFile &File, std::vector<StringRef> &Names) {
  for (ArrayRef<RawToken> Rest = File.Tokens; !Rest.empty();) {
    ArrayRef<RawToken> Directive = takeDirective(Rest);
    if (Directive.empty())
      Rest.consume_front();
    else if (opensCondition(Directive[0].Text) ||
             continuesCondition(Directive[0].Text))
      for (const RawToken &Token : Directive.drop_front())
        if (Token.isWord())
          Names.push_back(Token.Text);
  }
  for (const UserFile *Header : llvm::make_second_range(File.Included))
    collectTested(*Header, Names);
}

Branches::Branches(const UserSource &Source, Preprocessor &PP)
    : Source(Source), PP(PP) {
  addDefinitions();
  for (const UserFile *File : Source.roots())
    addFile(*File);
}

/// Finds the macros that conditions depend on, and defines those that come from
/// system headers or flags.
void Branches::addDefinitions() {
  std::vector<StringRef> Pending;
  for (const UserFile *File : Source.roots())
    collectTested(*File, Pending);
  while (!Pending.empty()) {
    StringRef Name = Pending.back();
    Pending.pop_back();
    if (!Tested.insert(Name).second || isArchitectureMacro(Name))
      continue;
    for (ArrayRef<RawToken> Body : Source.definitionsOf(Name))
      for (const RawToken &Token : Body)
        if (Token.isWord())
          Pending.push_back(Token.Text);

    const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
    if (!Macro || Macro->isBuiltinMacro() ||
        Source.file(PP.getSourceManager().getFileID(Macro->getDefinitionLoc())))
      continue;
    Script += "#define " + Name.str();
    if (Macro->isFunctionLike())
      Script += "(" +
                llvm::join(llvm::map_range(Macro->params(),
                                           [](const IdentifierInfo *P) {
                                             return P->isStr("__VA_ARGS__")
                                                        ? "..."
                                                        : P->getName();
                                           }),
                           ",") +
                ")";
    for (const Token &Part : Macro->tokens()) {
      Script += " " + PP.getSpelling(Part);
      if (const IdentifierInfo *Word = Part.getIdentifierInfo())
        Pending.push_back(Word->getName());
    }
    Script += '\n';
  }
}

void Branches::addLine(ArrayRef<RawToken> Directive) {
  Script += '#';
  Script.append(Directive.front().Text.begin(), Directive.back().Text.end());
  Script += '\n';
}

size_t Branches::addBranch(Branch::Kind What, const UserFile &File,
                           ArrayRef<RawToken> Tokens) {
  Script += llvm::utostr(List.size()) + '\n';
  List.push_back({What, &File, Tokens});
  return List.size() - 1;
}

/// Adds a branch if \p Code starts with a test of the architecture.
void Branches::addComparison(const UserFile &File, ArrayRef<RawToken> Code) {
  std::string Test;
  StringRef Word = Code[0].Text;
  if (Word.consume_front("NV_PROVIDES_SM_"))
    Test = ">= " + Word.str() + "0";
  else if (Word.consume_front("NV_IS_EXACTLY_SM_"))
    Test = "== " + Word.str() + "0";
  else if (Word == "__CUDA_ARCH__" && Code.size() > 2 &&
           llvm::is_contained({"<", "<=", ">", ">=", "==", "!="}, Code[1].Text))
    Test = (Code[1].Text + Code[2].Text).str();
  else
    return;
  Script += "#if __CUDA_ARCH__ " + Test + '\n';
  closeCondition(File,
                 addBranch(Branch::Kind::Comparison, File, Code.take_front()),
                 /*HasElse=*/false);
}

void Branches::closeCondition(const UserFile &File, ArrayRef<size_t> Written,
                              bool HasElse) {
  SmallVector<size_t, 4> All(Written);
  if (!HasElse) {
    Script += "#else\n";
    All.push_back(addBranch(Branch::Kind::Conditional, File, {}));
  }
  Script += "#endif\n";
  for (size_t Each : All)
    llvm::copy_if(All, std::back_inserter(List[Each].Alternatives),
                  [&](size_t Other) { return Other != Each; });
}

void Branches::addFile(const UserFile &File) {
  struct Condition {
    SmallVector<size_t, 2> Written;
    bool HasElse = false;
  };
  std::vector<Condition> Open;
  auto Header = File.Included.begin();
  for (ArrayRef<RawToken> Rest = File.Tokens; !Rest.empty();) {
    const RawToken *Start = Rest.begin();
    ArrayRef<RawToken> Directive = takeDirective(Rest);
    if (Directive.empty()) {
      addComparison(File, Rest);
      Rest.consume_front();
      continue;
    }

    StringRef Keyword = Directive[0].Text;
    if (opensCondition(Keyword)) {
      addLine(Directive);
      Open.push_back({{addBranch(Branch::Kind::Conditional, File, Rest)}});
    } else if ((continuesCondition(Keyword) || Keyword == "endif") &&
               !Open.empty()) {
      Condition &Inner = Open.back();
      ArrayRef<RawToken> &Ended = List[Inner.Written.back()].Tokens;
      Ended = Ended.take_front(Start - Ended.begin());
      if (Keyword == "endif") {
        closeCondition(File, Inner.Written, Inner.HasElse);
        Open.pop_back();
      } else {
        addLine(Directive);
        Inner.Written.push_back(
            addBranch(Branch::Kind::Conditional, File, Rest));
        Inner.HasElse = Keyword == "else";
      }
    } else if (Keyword == "error") {
      addBranch(Branch::Kind::Refusal, File, Directive);
    } else if ((Keyword == "define" || Keyword == "undef") &&
               Directive.size() > 1 && Tested.contains(Directive[1].Text)) {
      addLine(Directive);
    }
    for (; Header != File.Included.end() &&
           Header->first <= File.offsetOf(Directive.back());
         ++Header)
      addFile(*Header->second);
  }
  for (size_t I = 0; I < Open.size(); ++I)
    Script += "#endif\n";
}

llvm::BitVector Branches::seenWith(ArrayRef<std::string> Macros) const {
  SourceManagerForFile Environment("script", Script);
  SourceManager &Sources = Environment.get();
  Sources.getDiagnostics().setSuppressAllDiagnostics(true);
  HeaderSearchOptions SearchOptions;
  HeaderSearch Search(SearchOptions, Sources, Sources.getDiagnostics(),
                      PP.getLangOpts(), &PP.getTargetInfo());
  PreprocessorOptions Options;
  TrivialModuleLoader Loader;
  Preprocessor Evaluator(Options, Sources.getDiagnostics(), PP.getLangOpts(),
                         Sources, Search, Loader);
  Evaluator.Initialize(PP.getTargetInfo());
  std::string Definitions;
  for (StringRef Macro : Macros) {
    auto [Name, Value] = Macro.split('=');
    Definitions += ("#define " + Name + " " + Value + "\n").str();
  }
  Evaluator.setPredefines(Definitions);
  Evaluator.EnterMainSourceFile();

  llvm::BitVector Seen(List.size());
  Token Next;
  for (Evaluator.Lex(Next); Next.isNot(tok::eof); Evaluator.Lex(Next)) {
    size_t Number = 0;
    if (llvm::to_integer(Evaluator.getSpelling(Next), Number) &&
        Number < List.size())
      Seen.set(Number);
  }
  return Seen;
}

} // namespace synclint
