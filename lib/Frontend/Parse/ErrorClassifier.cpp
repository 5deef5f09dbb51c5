//===- ErrorClassifier.cpp - What the errors of a parse suggest trying ----===//

#include "Frontend/Parse/ErrorClassifier.h"
#include "Frontend/Parse/ParseRecorder.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace synclint {
namespace {

bool isClash(unsigned Note) {
  return llvm::is_contained<unsigned>(
      {diag::note_ambiguous_candidate, diag::note_previous_declaration,
       diag::note_previous_definition, diag::note_previous_use},
      Note);
}

bool isFailedLookup(unsigned Error) {
  return llvm::is_contained<unsigned>(
      {diag::err_expected_namespace_name, diag::err_no_member,
       diag::err_no_template, diag::err_undeclared_var_use,
       diag::err_unknown_typename},
      Error);
}

/// Whether a type and a declarator follow \p Word, and not a declarator alone.
bool precedesType(SourceLocation Word, const SourceManager &Sources,
                  const LangOptions &Language) {
  std::optional<Token> Type = Lexer::findNextToken(Word, Sources, Language);
  if (!Type || Type->isNot(tok::raw_identifier) ||
      llvm::is_contained({"const", "volatile", "operator"},
                         Type->getRawIdentifier()))
    return false;
  std::optional<Token> Next =
      Lexer::findNextToken(Type->getLocation(), Sources, Language);
  return Next && Next->isOneOf(tok::raw_identifier, tok::star, tok::amp,
                               tok::less, tok::coloncolon);
}

class ErrorRecorder : public DiagnosticConsumer {
public:
  ErrorRecorder(ParseLog &Log, ErrorKinds &Kinds,
                const CompilerInstance *Compiler)
      : Log(Log), Kinds(Kinds), Compiler(Compiler) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note) {
      size_t Before = Log.Errors.size();
      if (Level >= DiagnosticsEngine::Error)
        recordError(Info,
                    Compiler && Compiler->hasSema() ? &Compiler->getSema()
                                                    : nullptr,
                    Log);
      InError = Log.Errors.size() > Before && Info.getLocation().isValid();
    }
    if (InError && Info.getLocation().isValid())
      classify(Info, Level == DiagnosticsEngine::Note);
  }

private:
  void classify(const Diagnostic &Info, bool IsNote) {
    const SourceManager &Sources = Info.getSourceManager();
    SourceLocation Loc = Info.getLocation();
    const bool IsInLibrary =
        Sources.isInSystemHeader(Sources.getSpellingLoc(Loc));
    if (!IsNote)
      Kinds.Errors.push_back({Info.getID(), Loc});
    if (IsInLibrary && (!IsNote || isClash(Info.getID()))) {
      ErrorKinds::Error &Error = Kinds.Errors.back();
      Kinds.InvolvesLibrary = true;
      Error.ClashesWithLibrary =
          !Sources.isInSystemHeader(Sources.getSpellingLoc(Error.Loc));
    }
    for (; Loc.isMacroID();
         Loc = Sources.getImmediateExpansionRange(Loc).getBegin())
      Kinds.InAssertion |=
          Lexer::getImmediateMacroName(Loc, Sources, Compiler->getLangOpts()) ==
          "assert";
    if (!isFailedLookup(Info.getID()))
      return;
    SourceLocation Spelling = Sources.getSpellingLoc(Info.getLocation());
    const LangOptions &Language = Compiler->getLangOpts();
    StringRef Name = Lexer::getSourceText(
        CharSourceRange::getTokenRange(Spelling), Sources, Language);
    if (Info.getID() == diag::err_unknown_typename && Name.upper() == Name &&
        precedesType(Spelling, Sources, Language))
      Kinds.UnknownSpecifiers.insert(Name.str());
    else
      Kinds.Undeclared.insert(Name.str());
  }

  ParseLog &Log;
  ErrorKinds &Kinds;
  const CompilerInstance *Compiler;
  /// Whether the notes that follow belong to an error that was logged.
  bool InError = false;
};

} // namespace

bool ErrorKinds::has(unsigned Id) const {
  return llvm::any_of(Errors, [&](const Error &Each) { return Each.Id == Id; });
}

std::unique_ptr<DiagnosticConsumer>
createErrorRecorder(ParseLog &Log, ErrorKinds &Kinds,
                    const CompilerInstance *Compiler) {
  return std::make_unique<ErrorRecorder>(Log, Kinds, Compiler);
}

} // namespace synclint
