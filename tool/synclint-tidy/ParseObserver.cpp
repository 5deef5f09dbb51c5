//===- ParseObserver.cpp - Logs a parse that another tool runs ------------===//

#include "synclint-tidy/ParseObserver.h"
#include "Frontend/Command/Architecture.h"
#include "clang/Basic/OffloadArch.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace synclint {

static bool isLockstep(const CompilerInstance &Compiler) {
  if (Compiler.getLangOpts().HIP)
    return true;
  // A command that synclint has adapted names the GPU only by its macros.
  for (StringRef Macro : llvm::make_first_range(
           llvm::reverse(Compiler.getPreprocessorOpts().Macros)))
    if (Macro.consume_front("__CUDA_ARCH__=") && Macro.consume_back("0"))
      return runsInLockstep("sm_" + Macro.str());
  // Clang's default is a guess, and looks the same when it is named.
  StringRef Processor = Compiler.getTargetOpts().CPU;
  return StringToOffloadArch(Processor) != OffloadArch::CudaDefault &&
         runsInLockstep(Processor);
}

ParseObserver::ParseObserver(CompilerInstance &Compiler, ParseLog &Log,
                             HeaderRecovery Recover)
    : Compiler(Compiler), Log(Log), Engine(&Compiler.getDiagnostics()),
      Host(*Engine->getClient()), OwnedHost(Engine->takeClient()) {
  Engine->setClient(this, /*ShouldOwnClient=*/false);
  recordPreprocessing(Compiler.getPreprocessor(), Log, std::move(Recover));
  Log.IsLockstep = isLockstep(Compiler);
}

ParseObserver::~ParseObserver() {
  if (Engine->getClient() == this)
    Engine->setClient(&Host, /*ShouldOwnClient=*/OwnedHost.release());
}

void ParseObserver::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note)
    Dropping = false;
  // A warning that counts as an error leaves the AST none the worse.
  if (Level >= DiagnosticsEngine::Error &&
      !Engine->getDiagnosticIDs()->isWarningOrExtension(Info.getID())) {
    const size_t Logged = Log.Errors.size();
    recordError(Info, Compiler.hasSema() ? &Compiler.getSema() : nullptr, Log);
    Dropping = Log.Errors.size() == Logged;
  }
  if (!Dropping)
    Host.HandleDiagnostic(Level, Info);
}

} // namespace synclint
