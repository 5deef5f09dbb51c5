//===- Notebook.h - The cells of a Jupyter notebook -------------*- C++ -*-===//

#ifndef SYNCLINT_EMBEDDED_NOTEBOOK_H
#define SYNCLINT_EMBEDDED_NOTEBOOK_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace synclint::embedded {

struct Cell {
  /// From 1, counting cells of every type.
  unsigned Number = 0;
  std::string Text;
  /// Where the notebook has the string that holds each line of Text.
  std::vector<llvm::StringRef> StoredLines;

  /// What locations call this cell of the notebook at \p Path.
  std::string fileName(llvm::StringRef Path) const {
    return (Path + ":cell " + llvm::Twine(Number)).str();
  }
};

/// The code cells of \p Notebook.
llvm::Expected<std::vector<Cell>> readCells(llvm::StringRef Notebook);

/// What IPython makes of a cell.
struct CellContents {
  enum { Python, Cuda, Other } Language = Python;
  /// The file that the cell is saved as, if any.
  std::string SavedAs;
  /// The cell's text, with blanks in place of magics and shell commands.
  std::string Code;
};

CellContents interpretMagics(llvm::StringRef Text);

} // namespace synclint::embedded

#endif
