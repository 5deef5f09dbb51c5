//===- JobSummary.cpp - The summary page of a GitHub Actions job ----------===//
//
// GitHub shows only ten annotations of each level for a step, so the summary
// lists everything. It is one block of HTML, in which Markdown has no effect.
//
//===----------------------------------------------------------------------===//

#include "Report/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace synclint {

/// GitHub drops a step's whole summary if it is longer.
constexpr uint64_t MaxSummaryBytes = 1 << 20;
/// Enough for what follows the rows.
constexpr uint64_t ClosingBytes = 256;

static std::string toHTML(StringRef Text) {
  std::string Escaped;
  raw_string_ostream OS(Escaped);
  printHTMLEscaped(toUTF8(toPrintable(Text)), OS);
  return Escaped;
}

static std::string describePlace(const Location &Where, Sources &Files) {
  if (Where.File.empty())
    return {};
  return "<code>" + toHTML(Files.nameFromRoot(Where.File)) +
         (Where.Line ? ':' + utostr(Where.Line) : "") + "</code>";
}

static std::string makeRow(StringRef Kind, const Note &Text,
                           ArrayRef<Note> Notes, Sources &Files) {
  std::string Row = "<tr><td>" + describePlace(Text.Where, Files) +
                    "</td><td>" + Kind.str() + "</td><td>" +
                    toHTML(Text.Message);
  for (const auto &[Where, Message] : Notes)
    Row += "<br>" + describePlace(Where, Files) + ' ' + toHTML(Message);
  return Row + "</td></tr>\n";
}

static void printRows(ArrayRef<std::string> Rows, raw_ostream &OS) {
  OS << "<table><tr><th>Place</th><th>Check</th><th>Message</th></tr>\n";
  while (!Rows.empty() &&
         OS.tell() + Rows.front().size() + ClosingBytes <= MaxSummaryBytes)
    OS << Rows.consume_front();
  OS << "</table>\n\n";
  if (!Rows.empty())
    OS << Rows.size() << " more did not fit here; see the step's log.\n\n";
}

Error appendJobSummary(const Report &Run, Sources &Files, StringRef Path) {
  std::vector<std::string> Rows;
  for (const Note &Error : listErrors(Run))
    Rows.push_back(makeRow("error", Error, {}, Files));
  for (const Finding &Found : Run.Findings)
    Rows.push_back(makeRow(checkInfo(Found.Kind).Name,
                           {Found.Where, Found.Message}, listNotes(Found),
                           Files));
  for (const Note &Comment : Run.UnusedNoLints)
    Rows.push_back(makeRow(UnusedNoLintName, Comment, {}, Files));

  std::error_code EC;
  raw_fd_ostream OS(Path, EC, sys::fs::OF_Append);
  if (EC)
    return errorCodeToError(EC);
  // Makes tell() count what the step has written before.
  if (uint64_t Size = 0; OS.isRegularFile() && !sys::fs::file_size(Path, Size))
    OS.seek(Size);
  OS << "\n### ";
  printSummary(Run, OS);
  OS << '\n';
  if (!Rows.empty())
    printRows(Rows, OS);
  OS.close();
  EC = OS.error();
  OS.clear_error();
  return errorCodeToError(EC);
}

} // namespace synclint
