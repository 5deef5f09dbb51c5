//===- Notebooks.cpp - Reports on the cells of notebooks ------------------===//

#include "Driver/Notebooks.h"
#include "Embedded/Notebook.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace synclint {

using embedded::Cell;

/// The worker has reported a notebook that cannot be read.
static std::vector<Cell> cellsOf(StringRef Notebook) {
  return expectedToOptional(embedded::readCells(Notebook))
      .value_or(std::vector<Cell>());
}

void addNotebookCells(ArrayRef<Job> Jobs, Sources &Files) {
  for (const Job &Work : Jobs) {
    if (Work.Kind != SourceKind::Notebook)
      continue;
    for (const Cell &Each : cellsOf(Files.text(Work.RealPath))) {
      std::string File = Each.fileName(Work.Request.File);
      Files.setName(File, Each.fileName(Files.name(Work.RealPath)));
      Files.setText(File, Each.Text);
    }
  }
}

static void relocate(Location &Where, std::string &Message, Sources &Files) {
  std::string Path = StringRef(Where.File).rsplit(':').first.str();
  if (sourceKindOf(Path) != SourceKind::Notebook || Where.Line == 0)
    return;
  StringRef Notebook = Files.text(Path);
  for (const Cell &Each : cellsOf(Notebook)) {
    if (Each.fileName(Path) != Where.File || Each.StoredLines.empty())
      continue;
    Message += formatv(" (cell {0}, line {1})", Each.Number, Where.Line);
    StringRef Stored =
        Each.StoredLines[std::min<size_t>(Where.Line, Each.StoredLines.size()) -
                         1];
    StringRef Before = Notebook.take_front(Stored.data() - Notebook.data());
    Where = {.File = Path};
    Where.Offset = Before.size();
    Where.Length = Stored.size();
    Where.Line = Where.EndLine = Before.count('\n') + 1;
    Where.Column = Before.size() - Before.rfind('\n');
    Where.EndColumn = Where.Column + Where.Length;
    return;
  }
}

Report withStoredLocations(Report Run, Sources &Files) {
  auto RelocateAll = [&](auto &Items) {
    for (auto &Item : Items)
      relocate(Item.Where, Item.Message, Files);
  };
  RelocateAll(Run.Findings);
  for (ReportedFinding &Found : Run.Findings)
    RelocateAll(Found.Notes);
  for (ReportedKernel &Kernel : Run.Kernels)
    if (Kernel.Status == Outcome::NotAnalysed)
      relocate(Kernel.Reason.Where, Kernel.Reason.Message, Files);
  RelocateAll(Run.UnusedNoLints);
  RelocateAll(Run.Failures);
  RelocateAll(Run.Remarks);
  return Run;
}

} // namespace synclint
