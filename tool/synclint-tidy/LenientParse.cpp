//===- LenientParse.cpp - Another tool's parse of GPU code ----------------===//

#include "synclint-tidy/LenientParse.h"
#include "Frontend/Parse/MissingHeaders.h"
#include "Frontend/Parse/SharedVariables.h"
#include "synclint-tidy/ParseObserver.h"
#include "synclint-tidy/Session.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace synclint {

static thread_local std::optional<ParseLog> LastLog;

ParseLog takeParseLog() {
  assert(LastLog && "the plugin has not seen this parse");
  return *std::exchange(LastLog, std::nullopt);
}

namespace {

class LenientParse : public ASTConsumer {
public:
  LenientParse(CompilerInstance &Compiler, StringRef File);

  ASTMutationListener *GetASTMutationListener() override { return &Shared; }
  void HandleTranslationUnit(ASTContext &) override;

private:
  bool recoverHeader(SourceLocation Hash, StringRef Name);

  CompilerInstance &Compiler;
  std::string File;
  IntrusiveRefCntPtr<llvm::vfs::FileSystem> Unchanged;
  IntrusiveRefCntPtr<RespeltSources> Sources;
  SharedVariables Shared;
  ParseLog Log;
  std::optional<ParseObserver> Observer;
};

class LenientParsePlugin : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    return std::make_unique<LenientParse>(Compiler, File);
  }
  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &) override {
    // Completion shows no errors and runs no checks.
    return Compiler.getLangOpts().CUDA && !Compiler.hasCodeCompletionConsumer();
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

static FrontendPluginRegistry::Add<LenientParsePlugin>
    Registration("synclint-lenient-parse", "Accepts what nvcc accepts.");

LenientParse::LenientParse(CompilerInstance &Compiler, StringRef File)
    : Compiler(Compiler), File(File),
      Unchanged(Compiler.getFileManager().getVirtualFileSystemPtr()),
      Sources(llvm::makeIntrusiveRefCnt<RespeltSources>(
          Unchanged, Session::get().respellingsFor(
                         Compiler.getPreprocessorOpts().Includes))) {
  acceptNvccDialect(Compiler.getInvocation());
  // Or Clang would stop instantiating templates after some errors.
  Compiler.getDiagnostics().setErrorLimit(0);
  Compiler.getDiagnostics().setFatalsAsError(true);

  // An editor's main file does not come from the file system.
  SourceManager &SM = Compiler.getSourceManager();
  if (OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID()))
    if (auto Adapted =
            Sources->adapt(File, SM.getBufferData(SM.getMainFileID())))
      SM.overrideFileContents(*Main, std::move(Adapted));
  Compiler.getFileManager().setVirtualFileSystem(Sources);

  Observer.emplace(Compiler, Log, [this](SourceLocation Hash, StringRef Name) {
    return recoverHeader(Hash, Name);
  });
}

bool LenientParse::recoverHeader(SourceLocation Hash, StringRef Name) {
  bool Recovered = false;
  llvm::ErrorOr<std::string> Folder = Unchanged->getCurrentWorkingDirectory();
  SmallString<256> Absolute(File);
  if (!Folder || Unchanged->makeAbsolute(Absolute))
    return false;
  Session::get().useRepository(
      Repository::around(Absolute, *Folder, *Unchanged), [&](Repository &Repo) {
        RecordingFileSystem Disk;
        std::vector<std::string> Details;
        Recovered = findMissingHeaders(Compiler.getPreprocessor(), Repo, Disk,
                                       Details)(Hash, Name);
      });
  return Recovered;
}

void LenientParse::HandleTranslationUnit(ASTContext &) {
  const Preprocessor &PP = Compiler.getPreprocessor();
  const bool IsPreamble = PP.TUKind == TU_Prefix;
  Observer.reset();
  Shared.restore();
  // clang-tidy's files share one manager.
  Compiler.getFileManager().setVirtualFileSystem(Unchanged);
  // The rest of the file will read the literals of a preamble's macros.
  if (!IsPreamble)
    Sources->restore();

  // The log hid these from the compiler, but the host's other checks rely on
  // their being errors.
  for (const ParseLog::MissingInclude &Include : Log.MissingIncludes)
    if (!isInPreamble(Include.Loc, PP))
      PP.Diag(Include.Loc, diag::err_pp_file_not_found) << Include.Name;
  Session::get().noteParse(File, IsPreamble,
                           !Log.Errors.empty() || !Log.MissingIncludes.empty());
  LastLog = Log;
}

} // namespace synclint
