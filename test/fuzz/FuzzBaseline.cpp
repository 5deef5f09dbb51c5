//===- FuzzBaseline.cpp - Baseline files ----------------------------------===//

#include "Report/Baseline.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;
using namespace synclint;

static std::optional<Baseline> parse(const std::string &Text) {
  return expectedToOptional(parseBaseline({Text, "/project/baseline.json"}));
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  std::optional<Baseline> Known = parse({Data, Size});
  if (!Known)
    return 0;
  std::string Printed = printBaseline(*Known);
  std::optional<Baseline> Again = parse(Printed);
  if (!Again || Again->Entries != Known->Entries)
    reportFatalInternalError("a baseline changed when it was written");
  return 0;
}
