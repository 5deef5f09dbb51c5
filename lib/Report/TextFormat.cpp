//===- TextFormat.cpp - Reports for people to read ------------------------===//

#include "Report/Formats.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using clang::DiagnosticsEngine;

namespace synclint {

std::string toPrintable(StringRef Text) {
  std::string Printable;
  for (char C : Text) {
    if (isASCII(C) && !isPrint(C))
      Printable += "\\x" + toHex(StringRef(&C, 1));
    else
      Printable += C;
  }
  return Printable;
}

namespace {

class TextPrinter {
public:
  TextPrinter(Sources &Files, raw_ostream &OS) : Files(Files), OS(OS) {
    Options.ShowColors = OS.colors_enabled();
    Options.ShowLocation = false;
    Options.ShowLevel = false;
  }

  void printLine(DiagnosticsEngine::Level Level, const Note &Line);
  void printWarning(const Note &Warning, StringRef CheckName);

private:
  void printPrefix(DiagnosticsEngine::Level Level, const Location &Where);

  Sources &Files;
  raw_ostream &OS;
  clang::DiagnosticOptions Options;
  clang::LangOptions Language;
  clang::SourceManagerForFile Manager{"none", ""};
  StringMap<clang::FileID> Loaded;
};

} // namespace

void TextPrinter::printPrefix(DiagnosticsEngine::Level Level,
                              const Location &Where) {
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
  OS << (Where.File.empty() ? "synclint" : toPrintable(Files.name(Where.File)));
  if (Where.Line)
    OS << ':' << Where.Line << ':' << Files.withoutByteOrderMark(Where).Column;
  OS << ": ";
  OS.resetColor();
  clang::TextDiagnostic::printDiagnosticLevel(OS, Level, Options.ShowColors);
}

void TextPrinter::printLine(DiagnosticsEngine::Level Level, const Note &Line) {
  printPrefix(Level, Line.Where);
  OS << toPrintable(Line.Message) << '\n';
}

void TextPrinter::printWarning(const Note &Warning, StringRef CheckName) {
  const Location &Where = Warning.Where;
  std::string Message = (Warning.Message + " [" + CheckName + "]").str();
  StringRef Text = Files.text(Where.File);
  if (Where.Line == 0 || Where.Offset + Where.Length > Text.size())
    return printLine(DiagnosticsEngine::Warning, {Where, Message});

  clang::SourceManager &SM = Manager.get();
  auto [It, IsNew] = Loaded.try_emplace(Where.File);
  if (IsNew)
    It->second = SM.createFileID(MemoryBufferRef(Text, Where.File));
  clang::SourceLocation Begin = SM.getComposedLoc(It->second, Where.Offset);
  printPrefix(DiagnosticsEngine::Warning, Where);
  clang::TextDiagnostic(OS, Language, Options)
      .emitDiagnostic(clang::FullSourceLoc(Begin, SM),
                      DiagnosticsEngine::Warning, toPrintable(Message),
                      clang::CharSourceRange::getCharRange(
                          Begin, Begin.getLocWithOffset(Where.Length)),
                      /*FixItHints=*/{});
}

/// A row for each run of warps that fare alike.
static void drawExample(const Finding &Found, raw_ostream &OS) {
  constexpr size_t LanesInGroup = 8, LabelWidth = 16;
  for (ArrayRef Rest = Found.Arrivals; !Rest.empty();) {
    const auto &[First, Marks] = Rest.front();
    size_t Count = 1;
    while (Count < Rest.size() && Rest[Count].first == First + Count &&
           Rest[Count].second == Marks)
      ++Count;
    const std::string Label =
        Count == 1 ? formatv("warp {0}", First).str()
                   : formatv("warps {0}-{1}", First, First + Count - 1).str();
    OS << right_justify(Label, LabelWidth) << " |";
    for (const auto &[Lane, Mark] : enumerate(Marks)) {
      if (Lane % LanesInGroup == 0)
        OS << ' ';
      if (Lane == 0 || Marks[Lane - 1] != Mark)
        OS.changeColor(Mark == '#' ? raw_ostream::GREEN : raw_ostream::RED);
      OS << Mark;
    }
    OS.resetColor() << '\n';
    Rest = Rest.drop_front(Count);
  }
  OS << right_justify("", LabelWidth)
     << " | in the example, # arrives and . does not\n";
}

void printText(const Report &Run, Sources &Files, raw_ostream &OS) {
  TextPrinter Printer(Files, OS);
  for (const Finding &Found : Run.Findings) {
    Printer.printWarning({Found.Where, Found.Message},
                         checkInfo(Found.Kind).Name);
    for (const Note &Step : listNotes(Found))
      Printer.printLine(DiagnosticsEngine::Note, Step);
    if (OS.is_displayed() && !Found.Arrivals.empty())
      drawExample(Found, OS);
  }
  for (const Note &Comment : Run.UnusedNoLints)
    Printer.printWarning(Comment, UnusedNoLintName);
}

static std::string counted(unsigned Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

static void printOutcome(const ReportedKernel &Kernel, TextPrinter &Printer) {
  if (Kernel.InBaseline) {
    Note Known = describeNotAnalysed(Kernel);
    Known.Message += " (in the baseline)";
    Printer.printLine(DiagnosticsEngine::Remark, Known);
  }
  if (Kernel.Status == Outcome::NotAnalysed)
    return;
  Printer.printLine(
      DiagnosticsEngine::Remark,
      {Kernel.Where,
       formatv("{0} '{1}' was checked{2}: {3}",
               Kernel.IsKernel ? "kernel" : "device function", Kernel.Name,
               Kernel.Status == Outcome::Checked ? "" : " on assumptions",
               counted(Kernel.SyncPoints, "sync point"))});
  for (const Note &Assumption : Kernel.Assumptions)
    Printer.printLine(DiagnosticsEngine::Note, Assumption);
  for (const Note &Open : Kernel.Undecided)
    Printer.printLine(DiagnosticsEngine::Note, Open);
}

void printSummary(const Report &Run, raw_ostream &OS) {
  RunTotals Totals = summarize(Run);
  OS << "synclint: " << counted(Run.Files, "file") << ", "
     << counted(Totals.Kernels, "kernel");
  if (Totals.OnAssumptions)
    OS << " (" << Totals.OnAssumptions << " on assumptions)";
  OS << ", " << counted(Totals.SyncPoints, "sync point") << " checked, "
     << counted(Totals.Findings, "finding") << ", " << Totals.NotAnalysed
     << " not analysed";
  if (Totals.Errors)
    OS << ", " << counted(Totals.Errors, "error");
  if (Run.Suppressed)
    OS << ", " << Run.Suppressed << " suppressed by NOLINT";
  if (Run.Baselined)
    OS << ", " << Run.Baselined << " in the baseline";
  if (Totals.Tried || Totals.Undecided)
    OS << "; memory: " << Totals.Proved << " proved, " << Totals.Tried
       << " tried, " << Totals.Undecided << " undecided";
  if (Totals.OpaqueOperations)
    OS << " (" << counted(Totals.OpaqueOperations, "barrier operation")
       << " with no model)";
  OS << '\n';
}

void printRemarks(ArrayRef<Note> Remarks, Sources &Files, raw_ostream &OS) {
  TextPrinter Printer(Files, OS);
  for (const Note &Remark : Remarks)
    Printer.printLine(DiagnosticsEngine::Remark, Remark);
}

void printStatus(const Report &Run, Sources &Files, bool Verbose,
                 raw_ostream &OS) {
  TextPrinter Printer(Files, OS);
  if (Verbose)
    for (const ReportedKernel &Kernel : Run.Kernels)
      printOutcome(Kernel, Printer);
  printRemarks(Run.Remarks, Files, OS);
  for (const Note &Error : listErrors(Run))
    Printer.printLine(DiagnosticsEngine::Error, Error);
  printSummary(Run, OS);
}

} // namespace synclint
