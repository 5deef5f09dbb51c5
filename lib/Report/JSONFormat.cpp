//===- JSONFormat.cpp - Reports for programs to read ----------------------===//

#include "Report/Formats.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;

namespace synclint {

/// Raised when a field goes or changes its meaning, not when one is added.
static constexpr int FormatVersion = 1;

static StringRef outcomeName(Outcome Status) {
  switch (Status) {
  case Outcome::Checked:
    return "checked";
  case Outcome::CheckedOnAssumptions:
    return "checked-on-assumptions";
  case Outcome::NotAnalysed:
    return "not-analysed";
  }
  llvm_unreachable("unknown outcome");
}

namespace {

class JSONPrinter {
public:
  JSONPrinter(Sources &Files, raw_ostream &OS)
      : Files(Files), JSON(OS, /*IndentSize=*/2) {}

  void print(const Report &Run);

private:
  void printFields(const Location &Place);
  void printFields(const Note &Text);
  void printFields(const Edit &Change);
  void printFields(const ReportedFinding &Found);
  void printFields(const ReportedKernel &Kernel);
  void printSummary(const Report &Run);

  template <typename T>
  void printList(StringRef Key, const std::vector<T> &Items) {
    JSON.attributeArray(Key, [&] {
      for (const T &Item : Items)
        JSON.object([&] { printFields(Item); });
    });
  }

  Sources &Files;
  json::OStream JSON;
};

} // namespace

void JSONPrinter::printFields(const Location &Place) {
  Location Where = Files.withoutByteOrderMark(Place);
  if (!Where.File.empty())
    JSON.attribute("file", toUTF8(Files.name(Where.File)));
  if (Where.Line == 0)
    return;
  JSON.attribute("line", Where.Line);
  JSON.attribute("column", Where.Column);
  JSON.attribute("end_line", Where.EndLine);
  JSON.attribute("end_column", Where.EndColumn);
}

void JSONPrinter::printFields(const Note &Text) {
  printFields(Text.Where);
  JSON.attribute("message", toUTF8(Text.Message));
}

void JSONPrinter::printFields(const Edit &Change) {
  printFields(Change.Where);
  JSON.attribute("offset", Change.Where.Offset);
  JSON.attribute("length", Change.Where.Length);
  JSON.attribute("text", Change.Text);
}

bool fitsInJSON(ArrayRef<Edit> Repair) {
  return all_of(Repair,
                [](const Edit &Change) { return json::isUTF8(Change.Text); });
}

void JSONPrinter::printFields(const ReportedFinding &Found) {
  JSON.attribute("check", checkInfo(Found.Kind).Name);
  printFields(Note{Found.Where, Found.Message});
  JSON.attribute("function", toUTF8(Found.Function));
  JSON.attribute("has_example", Found.HasExample);
  JSON.attribute("architectures", json::Array(Found.Architectures));
  JSON.attribute("fingerprint", Found.Fingerprint);
  printList("notes", Found.Notes);
  printList("repair",
            fitsInJSON(Found.Repair) ? Found.Repair : std::vector<Edit>());
}

void JSONPrinter::printFields(const ReportedKernel &Kernel) {
  JSON.attribute("name", toUTF8(Kernel.Name));
  JSON.attribute("kind", Kernel.IsKernel ? "kernel" : "device-function");
  printFields(Kernel.Where);
  JSON.attribute("outcome", outcomeName(Kernel.Status));
  JSON.attribute("sync_points", Kernel.SyncPoints);
  printList("assumptions", Kernel.Assumptions);
  if (Kernel.Memory != MemoryOutcome::NotChecked) {
    JSON.attribute("memory", Kernel.Memory == MemoryOutcome::Proved ? "proved"
                             : Kernel.Memory == MemoryOutcome::Tried
                                 ? "tried"
                                 : "undecided");
    printList("undecided", Kernel.Undecided);
  }
  if (Kernel.Status != Outcome::NotAnalysed)
    return;
  JSON.attributeObject("reason", [&] { printFields(Kernel.Reason); });
  JSON.attribute("in_baseline", Kernel.InBaseline);
}

void JSONPrinter::printSummary(const Report &Run) {
  RunTotals Totals = summarize(Run);
  JSON.attribute("files", Run.Files);
  JSON.attribute("kernels", Totals.Kernels);
  JSON.attribute("on_assumptions", Totals.OnAssumptions);
  JSON.attribute("sync_points", Totals.SyncPoints);
  JSON.attribute("proved", Totals.Proved);
  JSON.attribute("tried", Totals.Tried);
  JSON.attribute("undecided", Totals.Undecided);
  JSON.attribute("barrier_operations_without_model", Totals.OpaqueOperations);
  JSON.attribute("findings", Totals.Findings);
  JSON.attribute("not_analysed", Totals.NotAnalysed);
  JSON.attribute("errors", Totals.Errors);
  JSON.attribute("suppressed", Run.Suppressed);
  JSON.attribute("in_baseline", Run.Baselined);
  JSON.attribute("exit_status", static_cast<int>(exitStatus(Run)));
}

void JSONPrinter::print(const Report &Run) {
  JSON.object([&] {
    JSON.attribute("version", FormatVersion);
    JSON.attribute("synclint_version", SYNCLINT_VERSION);
    printList("findings", Run.Findings);
    printList("unused_nolint", Run.UnusedNoLints);
    printList("kernels", Run.Kernels);
    printList("failures", Run.Failures);
    printList("errors", Run.Errors);
    printList("remarks", Run.Remarks);
    JSON.attributeObject("summary", [&] { printSummary(Run); });
  });
}

void printJSON(const Report &Run, Sources &Files, raw_ostream &OS) {
  JSONPrinter(Files, OS).print(Run);
  OS << '\n';
}

} // namespace synclint
