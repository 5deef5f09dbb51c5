//===- FuzzNotebook.cpp - Notebooks and their magics ----------------------===//

#include "Embedded/Notebook.h"
#include "llvm/Support/ErrorHandling.h"

using namespace synclint::embedded;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  auto Cells = llvm::expectedToOptional(readCells({Data, Size}));
  for (const Cell &Each : Cells.value_or(std::vector<Cell>())) {
    if (interpretMagics(Each.Text).Code.size() != Each.Text.size())
      llvm::reportFatalInternalError("blanking the magics moved the code");
    for (llvm::StringRef Line : Each.StoredLines)
      if (Line.begin() < Data || Line.end() > Data + Size)
        llvm::reportFatalInternalError("a line is outside the notebook");
  }
  return 0;
}
