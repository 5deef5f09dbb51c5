//===- Analyze.cpp - The checker's one entry point ------------------------===//

#include "Checks/Analyze.h"

namespace synclint {

Result analyze(clang::ASTContext &, const ParseLog &, const Options &) {
  Result Out;
  Out.Failures.push_back({{}, "this build has no analysis yet"});
  return Out;
}

} // namespace synclint
