//===- FuzzLiterals.cpp - C++ strings, and placeholders -------------------===//

#include "Embedded/Completion.h"
#include "Embedded/Host.h"
#include "llvm/Support/ErrorHandling.h"

using namespace synclint;
using namespace synclint::embedded;

static void traceEveryByte(const Host &From, const TracedText &Source,
                           size_t Size) {
  TracedText Whole = complete(Source, {}).Source;
  if (Whole.Origins.size() != Whole.Text.size())
    llvm::reportFatalInternalError("a byte has no origin");
  for (unsigned Origin : Whole.Origins)
    if (Origin >= Size || From.locate(Origin, Origin + 1).Offset != Origin)
      llvm::reportFatalInternalError("an origin is outside the file");
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  std::string Text(Data, Size);
  Host From(HostLanguage::Cxx, "host.cpp", Text,
            *llvm::vfs::getRealFileSystem());
  for (const Source &Each : From.Sources)
    traceEveryByte(From, Each.Code, Size);
  // Python's strings can hold anything, so take the input as a source too.
  TracedText Bare;
  Bare.appendVerbatim(Text, 0);
  traceEveryByte(From, Bare, Size);
  return 0;
}
