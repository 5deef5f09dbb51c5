//===- Compilation.cpp - One run of Clang ---------------------------------===//

#include "Frontend/Parse/Compilation.h"
#include "Frontend/Files/Preludes.h"
#include "Frontend/Parse/MissingHeaders.h"
#include "Frontend/Parse/SelectiveParsing.h"
#include "Frontend/Parse/SharedVariables.h"
#include "clang/AST/Attr.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;

namespace synclint {
namespace {

/// Skips the bodies that cannot matter, and lists what Clang instantiates.
template <typename Base> class Selective : public Base {
public:
  template <typename... Arguments>
  Selective(StringRef ToolkitHeaders, UserDeclIndex &Own,
            Arguments &&...ForBase)
      : Base(std::forward<Arguments>(ForBase)...),
        ToolkitHeaders(ToolkitHeaders), Own(Own) {}

  bool shouldSkipFunctionBody(Decl *D) override {
    return canSkipBody(*D, ToolkitHeaders);
  }
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      Own.noteDefinition(*D);
    return true;
  }
  void HandleTagDeclDefinition(TagDecl *D) override { Own.noteDefinition(*D); }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override {
    Own.noteDefinition(*D);
  }

private:
  StringRef ToolkitHeaders;
  UserDeclIndex &Own;
};

/// Parses to the end of the file, but leaves out most of what Clang does there.
class ParseAction : public ASTFrontendAction {
public:
  ParseAction(const CompilationSetup &Setup, Compilation &Unit)
      : ToolkitHeaders(Setup.ToolkitHeaders),
        PrecompiledIndex(Setup.PrecompiledIndex), Unit(Unit) {}

private:
  class Consumer : public Selective<ASTConsumer> {
  public:
    explicit Consumer(ParseAction &Action)
        : Selective(Action.ToolkitHeaders, Action.Unit.Own), Action(Action) {}
    ASTMutationListener *GetASTMutationListener() override {
      return &Action.Shared;
    }

  private:
    ParseAction &Action;
  };

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<Consumer>(*this);
  }

  void ExecuteAction() override {
    CompilerInstance &Compiler = getCompilerInstance();
    Compiler.createSema(TU_Complete, nullptr);
    Sema &S = Compiler.getSema();
    Parser Reader(S.getPreprocessor(), S, /*SkipFunctionBodies=*/true);
    Preprocessor &PP = S.getPreprocessor();
    // Clang would repeat -D and -U, and so undo what the user's headers did.
    const std::string Predefines = PP.getPredefines();
    if (!PrecompiledIndex.empty())
      PP.setPredefines("");
    PP.EnterMainSourceFile();
    PP.setPredefines(Predefines);
    if (!PP.getCurrentLexer())
      return;
    Reader.Initialize();
    EnterExpressionEvaluationContext Evaluated(
        S, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    S.ActOnStartOfTranslationUnit();
    while (Reader.getCurToken().isNot(tok::eof) && !Reader.ParseTopLevelDecl())
      ;
    if (!PrecompiledIndex.empty())
      prepend(
          UserDeclIndex::decode(PrecompiledIndex, *Compiler.getASTReader()));
    Unit.Own.addParsed(S.getASTContext());
    instantiateWhatMatters(S);
    Shared.restore();
    // The parser takes this scope with it, and the analysis still reads
    // declarations from precompiled headers.
    S.TUScope = nullptr;

    std::vector<Decl *> Scope = Unit.Own.Instantiations;
    llvm::append_range(Scope, Unit.Own.Definitions);
    llvm::append_range(Scope, Unit.Own.OtherInstantiations);
    S.getASTContext().setTraversalScope(Scope);
  }

  void prepend(UserDeclIndex Earlier) {
    llvm::append_range(Earlier.Instantiations, Unit.Own.Instantiations);
    llvm::append_range(Earlier.OtherInstantiations,
                       Unit.Own.OtherInstantiations);
    llvm::append_range(Earlier.SkippedRanges, Unit.Log.SkippedRanges);
    llvm::append_range(Earlier.MissingIncludes, Unit.Log.MissingIncludes);
    llvm::append_range(Earlier.Details, Unit.Details);
    Unit.Log.SkippedRanges = Earlier.SkippedRanges;
    Unit.Log.MissingIncludes = Earlier.MissingIncludes;
    Unit.Details = Earlier.Details;
    Unit.Own = std::move(Earlier);
  }

  std::string ToolkitHeaders;
  StringRef PrecompiledIndex;
  Compilation &Unit;
  SharedVariables Shared;
};

class PrecompileAction : public ASTFrontendAction {
public:
  PrecompileAction(StringRef ToolkitHeaders, Compilation &Unit,
                   PrecompiledHeader &Made)
      : ToolkitHeaders(ToolkitHeaders), Unit(Unit), Made(Made) {}

private:
  class Writer : public Selective<PCHGenerator> {
  public:
    Writer(CompilerInstance &Compiler, const PrecompileAction &Action)
        : Selective(Action.ToolkitHeaders, Action.Unit.Own,
                    Compiler.getPreprocessor(), Compiler.getModuleCache(),
                    /*OutputFile=*/"",
                    /*isysroot=*/"", Action.Output, Compiler.getCodeGenOpts(),
                    ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
                    /*AllowASTWithErrors=*/false,
                    /*IncludeTimestamps=*/false),
          Compiler(Compiler), Action(Action) {}
    bool HandleTopLevelDecl(DeclGroupRef Group) override {
      return Selective::HandleTopLevelDecl(Group) && isWhole();
    }
    void HandleInterestingDecl(DeclGroupRef) override {}
    void HandleTranslationUnit(ASTContext &Context) override {
      UserDeclIndex &Own = Action.Unit.Own;
      Own.addParsed(Context);
      Own.Details = Action.Unit.Details;
      Own.SkippedRanges = Action.Unit.Log.SkippedRanges;
      Own.MissingIncludes = Action.Unit.Log.MissingIncludes;
      // Clang would leave the instantiations to each file that uses the header.
      // The user's must wait, for what the file itself declares.
      if (Own.Files.empty()) {
        Sema &S = Compiler.getSema();
        S.TUScope = S.getCurScope();
        instantiateWhatMatters(S);
      }
      PCHGenerator::HandleTranslationUnit(Context);
      if (!Action.Output->IsComplete || !isWhole())
        return;
      Action.Made.Bytes.swap(Action.Output->Data);
      Action.Made.EncodedIndex =
          Own.encode(getWriter(), Context.getSourceManager());
    }

  private:
    /// A missing header is reported at its #include, so that must be in one of
    /// the user's real files.
    bool isWhole() const {
      const SourceManager &Sources = Compiler.getSourceManager();
      return !Compiler.getDiagnostics().hasErrorOccurred() &&
             llvm::all_of(Action.Unit.Log.MissingIncludes,
                          [&](const ParseLog::MissingInclude &Include) {
                            return isInUsersFile(Include.Loc, Sources);
                          });
    }

    CompilerInstance &Compiler;
    const PrecompileAction &Action;
  };

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<Writer>(Compiler, *this);
  }
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::string ToolkitHeaders;
  Compilation &Unit;
  PrecompiledHeader &Made;
  std::shared_ptr<PCHBuffer> Output = std::make_shared<PCHBuffer>();
};

class LexAction : public PreprocessorFrontendAction {
public:
  explicit LexAction(llvm::function_ref<void(Preprocessor &)> Lex) : Lex(Lex) {}

private:
  void ExecuteAction() override {
    Lex(getCompilerInstance().getPreprocessor());
  }

  llvm::function_ref<void(Preprocessor &)> Lex;
};

class HeaderNameRecorder : public PPCallbacks {
public:
  explicit HeaderNameRecorder(std::string &Lines) : Lines(Lines) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    add(Name);
  }
  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    add(Name);
  }

private:
  void add(StringRef Name) {
    if (Seen.insert(Name).second)
      Lines.append(Name).push_back('\n');
  }

  std::string &Lines;
  llvm::StringSet<> Seen;
};

void configure(CompilerInvocation &Invocation, const CompilationSetup &Setup) {
  acceptNvccDialect(Invocation);
  Invocation.getFrontendOpts().SkipFunctionBodies = true;
  Invocation.getFrontendOpts().DisableFree = false;
  // Spares Clang from asking about each warning at each place.
  Invocation.getDiagnosticOpts().IgnoreWarnings = true;
  // Lets `#pragma once` work in a header that is checked alone.
  Invocation.getLangOpts().IsHeaderFile = true;

  PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
  // The prelude is the first forced header, and Setup has it in one form or
  // another.
  Options.Includes.erase(Options.Includes.begin());
  for (const ForcedHeader &Header : llvm::reverse(Setup.ForcedHeaders))
    Options.Includes.insert(Options.Includes.begin(), Header.Path);
  for (const auto &[Path, Text] : Setup.Replacements)
    Options.addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBufferCopy(Text, Path).release());
  Options.ImplicitPCHInclude = Setup.PrecompiledHeader;
  // Clang would compare times, and we have compared contents.
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  Options.WriteCommentListToPCH = false;
  // __TIME__ must not tell two parses apart.
  Options.SourceDateEpoch = 0;
}

} // namespace

Compilation::Compilation() = default;

Compilation::~Compilation() {
  if (Action)
    Action->EndSourceFile();
}

ASTContext &Compilation::context() const { return Compiler->getASTContext(); }

Preprocessor &Compilation::preprocessor() const {
  return Compiler->getPreprocessor();
}

Error Compilation::begin(StringRef File, const CompilationSetup &Setup,
                         Workspace &Files, std::unique_ptr<FrontendAction> Work,
                         FileManager *Manager) {
  auto Failure = [&] {
    return createStringError(Log.Errors.empty() ? "Clang could not start"
                                                : Log.Errors.front().Message);
  };
  std::vector<std::string> Arguments = Setup.Arguments;
  llvm::append_values(Arguments, "-Wno-everything", File.str());
  DiagnosticOptions DriverOptions;
  CreateInvocationOptions Options;
  Options.VFS = &Files.files();
  Options.Diags = CompilerInstance::createDiagnostics(
      Files.files(), DriverOptions,
      createErrorRecorder(Log, Kinds, nullptr).release());
  std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(llvm::map_to_vector(Arguments,
                                           [](const std::string &Argument) {
                                             return Argument.c_str();
                                           }),
                       Options);
  if (!Invocation || !Log.Errors.empty())
    return Failure();
  configure(*Invocation, Setup);

  Compiler = std::make_unique<CompilerInstance>(Invocation);
  Compiler->setVirtualFileSystem(Manager ? Manager->getVirtualFileSystemPtr()
                                         : &Files.files());
  Compiler->setFileManager(Manager);
  Compiler->createDiagnostics(
      createErrorRecorder(Log, Kinds, Compiler.get()).release());
  // After a fatal error Clang would instantiate nothing more.
  Compiler->getDiagnostics().setFatalsAsError(true);
  if (!Compiler->createTarget() ||
      !Work->BeginSourceFile(*Compiler,
                             Compiler->getFrontendOpts().Inputs.front()))
    return Failure();
  Action = std::move(Work);
  return Error::success();
}

Error Compilation::execute(Workspace &Files, Repository &Repo) {
  Preprocessor &PP = preprocessor();
  recordPreprocessing(PP, Log,
                      findMissingHeaders(PP, Repo, Files.disk(), Details));
  return Action->Execute();
}

Expected<std::unique_ptr<Compilation>>
Compilation::parse(StringRef File, const CompilationSetup &Setup,
                   Workspace &Files, Repository &Repo) {
  std::unique_ptr<Compilation> Unit(new Compilation);
  if (Error E = Unit->begin(File, Setup, Files,
                            std::make_unique<ParseAction>(Setup, *Unit)))
    return E;
  if (Error E = Unit->execute(Files, Repo))
    return E;
  return Unit;
}

Expected<std::unique_ptr<Compilation>>
Compilation::preprocess(StringRef File, const CompilationSetup &Setup,
                        Workspace &Files, Repository &Repo,
                        FileManager &Manager,
                        llvm::function_ref<void(Preprocessor &)> Lex) {
  std::unique_ptr<Compilation> Unit(new Compilation);
  if (Error E = Unit->begin(File, Setup, Files,
                            std::make_unique<LexAction>(Lex), &Manager))
    return E;
  if (Error E = Unit->execute(Files, Repo))
    return E;
  return Unit;
}

PrecompiledHeader Compilation::precompile(const CompilationSetup &Setup,
                                          Workspace &Files, Repository *Repo) {
  std::string Empty = (VirtualPreludeRoot + "/empty.h").str();
  PrecompiledHeader Made;
  Compilation Unit;
  if (errorToBool(Unit.begin(Empty, Setup, Files,
                             std::make_unique<PrecompileAction>(
                                 Setup.ToolkitHeaders, Unit, Made))))
    return {};
  Preprocessor &PP = Unit.preprocessor();
  recordPreprocessing(
      PP, Unit.Log,
      Repo ? findMissingHeaders(PP, *Repo, Files.disk(), Unit.Details)
           : nullptr);
  PP.addPPCallbacks(std::make_unique<HeaderNameRecorder>(Made.HeaderNames));
  consumeError(Unit.Action->Execute());
  for (const auto &Identifier : PP.getIdentifierTable())
    Made.Identifiers.append(Identifier.first()).push_back('\n');
  return Made;
}

} // namespace synclint
