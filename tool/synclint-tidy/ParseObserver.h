//===- ParseObserver.h - Logs a parse that another tool runs ----*- C++ -*-===//

#ifndef SYNCLINT_TIDY_PARSEOBSERVER_H
#define SYNCLINT_TIDY_PARSEOBSERVER_H

#include "Frontend/Parse/ParseRecorder.h"
#include "clang/Basic/Diagnostic.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace synclint {

/// While it lives, stands between a compiler and its diagnostic consumer. Fills
/// the log, and passes on all but the errors that nvcc would not give.
class ParseObserver : public clang::DiagnosticConsumer {
public:
  ParseObserver(clang::CompilerInstance &Compiler, ParseLog &Log,
                HeaderRecovery Recover);
  ~ParseObserver() override;

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;
  void EndSourceFile() override { Host.EndSourceFile(); }

private:
  clang::CompilerInstance &Compiler;
  ParseLog &Log;
  llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine> Engine;
  clang::DiagnosticConsumer &Host;
  std::unique_ptr<clang::DiagnosticConsumer> OwnedHost;
  /// The last diagnostic was dropped, and its notes go with it.
  bool Dropping = false;
};

} // namespace synclint

#endif
