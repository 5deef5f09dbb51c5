//===- ParseObserver.cpp - Logs a parse that another tool runs ------------===//

#include "synclint-tidy/ParseObserver.h"
#include "Frontend/Parse/ParseRecorder.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace synclint {

void makeLenient(CompilerInstance &Compiler) {
  acceptNvccDialect(Compiler.getInvocation());
  Compiler.getDiagnostics().setErrorLimit(0);
  Compiler.getDiagnostics().setFatalsAsError(true);
}

ParseObserver::ParseObserver(CompilerInstance &Compiler, ParseLog &Log)
    : Compiler(Compiler), Log(Log), Engine(&Compiler.getDiagnostics()),
      Host(*Engine->getClient()), OwnedHost(Engine->takeClient()) {
  Engine->setClient(this, /*ShouldOwnClient=*/false);
  recordPreprocessing(Compiler.getPreprocessor(), Log);
}

ParseObserver::~ParseObserver() {
  if (Engine->getClient() == this)
    Engine->setClient(&Host, /*ShouldOwnClient=*/OwnedHost.release());
}

void ParseObserver::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note)
    Dropping = isHarmlessError(Info.getID());
  if (Dropping)
    return;
  // -Werror makes errors of warnings, but the AST is none the worse.
  if (Level >= DiagnosticsEngine::Error &&
      Engine->getDiagnosticIDs()->isDefaultMappingAsError(Info.getID()))
    recordError(Info, Compiler.hasSema() ? &Compiler.getSema() : nullptr, Log);
  Host.HandleDiagnostic(Level, Info);
}

} // namespace synclint
