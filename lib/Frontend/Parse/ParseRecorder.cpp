//===- ParseRecorder.cpp - Fills a ParseLog while Clang parses ------------===//

#include "Frontend/Parse/ParseRecorder.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace synclint {
namespace {

class PreprocessingRecorder : public PPCallbacks {
public:
  PreprocessingRecorder(const SourceManager &SM, ParseLog &Log,
                        HeaderRecovery Recover)
      : SM(SM), Log(Log), Recover(std::move(Recover)) {}

  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!File && !(Recover && Recover(Hash, Name)))
      Log.MissingIncludes.push_back({Hash, Name.str()});
  }

  void LexedFileChanged(FileID Id, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && !isSystem(Kind) &&
        SM.getFileEntryRefForID(Id))
      Log.Files.push_back(Id);
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (!SM.isInSystemHeader(Range.getBegin()))
      Log.SkippedRanges.push_back(Range);
  }

private:
  const SourceManager &SM;
  ParseLog &Log;
  HeaderRecovery Recover;
};

} // namespace

void acceptNvccDialect(CompilerInvocation &Invocation) {
  // nvcc only warns of a constructor on a __device__ variable.
  Invocation.getLangOpts().GPUAllowDeviceInit = true;
}

void recordPreprocessing(Preprocessor &PP, ParseLog &Log,
                         HeaderRecovery Recover) {
  PP.addPPCallbacks(std::make_unique<PreprocessingRecorder>(
      PP.getSourceManager(), Log, std::move(Recover)));
}

/// Whether this is an error only to Clang, and leaves the AST whole.
static bool isHarmlessError(unsigned DiagnosticID) {
  switch (DiagnosticID) {
  // `#pragma unroll` in a macro's argument. Only the pragma is lost.
  case diag::err_embedded_directive:
  // A `#pragma unroll` of which nvcc only warns. Likewise.
  case diag::err_pragma_loop_compatibility:
  case diag::err_pragma_loop_precedes_nonloop:
  // nvcc reads the text of an asm only if it emits it, and lets a register go
  // with one `%`. Clang keeps the statement.
  case diag::err_asm_invalid_escape:
  case diag::err_asm_invalid_operand_number:
  // What cannot be compiled for a GPU, found after the AST was built.
  case diag::err_cuda_device_exceptions:
  case diag::err_cuda_vla:
  case diag::err_target_unsupported_type:
  case diag::err_typecheck_zero_array_size:
  case diag::err_va_arg_in_device:
  case diag::err_capture_bad_target:
    return true;
  default:
    return false;
  }
}

void recordError(const Diagnostic &Error, const Sema *S, ParseLog &Log) {
  if (isHarmlessError(Error.getID()))
    return;
  // nvcc lets device code read the host's constants, and the reference is kept.
  constexpr unsigned Variable = 1;
  if (Error.getID() == diag::err_ref_bad_target &&
      Error.getRawArg(1) == Variable)
    return;
  SmallString<128> Message;
  Error.FormatDiagnostic(Message);
  ParseLog::Error &Logged = Log.Errors.emplace_back();
  Logged.Loc = Error.getLocation();
  Logged.Message = Message.str();
  Logged.IsRefusal = Error.getID() == diag::err_pp_hash_error;
  if (S)
    for (const Sema::CodeSynthesisContext &Step :
         reverse(S->CodeSynthesisContexts))
      if (Step.PointOfInstantiation.isValid())
        Logged.InstantiatedAt.push_back(Step.PointOfInstantiation);
}

} // namespace synclint
