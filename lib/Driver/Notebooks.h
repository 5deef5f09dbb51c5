//===- Notebooks.h - Reports on the cells of notebooks ----------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_NOTEBOOKS_H
#define SYNCLINT_DRIVER_NOTEBOOKS_H

#include "Driver/Job.h"
#include "Report/Report.h"
#include "Report/Sources.h"

namespace synclint {

/// Makes each cell of the notebooks among \p Jobs a file of its own.
void addNotebookCells(llvm::ArrayRef<Job> Jobs, Sources &Files);

/// Moves each location in a cell to the line of the notebook's JSON that holds
/// it, for readers that only know files. The message then names the cell.
Report withStoredLocations(Report Run, Sources &Files);

} // namespace synclint

#endif
