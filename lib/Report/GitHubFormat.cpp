//===- GitHubFormat.cpp - Annotations for GitHub Actions ------------------===//

#include "Report/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace synclint {

/// The runner decodes these escapes and no others.
static std::string escape(StringRef Text, bool IsProperty) {
  StringRef Special = IsProperty ? "%\r\n:," : "%\r\n";
  std::string Escaped;
  for (char C : toUTF8(Text)) {
    if (Special.contains(C))
      Escaped += '%' + toHex(StringRef(&C, 1));
    else
      Escaped += C;
  }
  return Escaped;
}

static void annotate(StringRef Level, StringRef Title, const Note &Text,
                     Sources &Files, raw_ostream &OS) {
  Location Where = Files.withUTF16Columns(Text.Where);
  OS << "::" << Level << ' ';
  if (!Where.File.empty())
    OS << "file=" << escape(Files.nameFromRoot(Where.File), /*IsProperty=*/true)
       << ',';
  if (Where.Line) {
    OS << "line=" << Where.Line << ',';
    // GitHub takes columns only within one line.
    if (Where.EndLine > Where.Line)
      OS << "endLine=" << Where.EndLine << ',';
    else
      OS << "col=" << Where.Column
         << ",endColumn=" << std::max(Where.Column, Where.EndColumn) << ',';
  }
  OS << "title=" << Title << "::" << escape(Text.Message, /*IsProperty=*/false)
     << '\n';
}

void printGitHub(const Report &Run, Sources &Files, raw_ostream &OS) {
  for (const Finding &Found : Run.Findings) {
    std::string Message = Found.Message;
    for (const auto &[Where, Text] : listNotes(Found))
      Message += Where.Line
                     ? formatv("\n{0}:{1}: {2}", Files.nameFromRoot(Where.File),
                               Where.Line, Text)
                           .str()
                     : '\n' + Text;
    annotate("warning", checkInfo(Found.Kind).Name, {Found.Where, Message},
             Files, OS);
  }
  for (const Note &Comment : Run.UnusedNoLints)
    annotate("warning", UnusedNoLintName, Comment, Files, OS);
  for (const Note &Error : listErrors(Run))
    annotate("error", "synclint", Error, Files, OS);
}

} // namespace synclint
