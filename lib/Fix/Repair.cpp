//===- Repair.cpp - Source edits that make barriers uniform ---------------===//

#include "Fix/Repair.h"
#include "clang/AST/Decl.h"

namespace synclint {

RepairProposal proposeRepair(clang::ASTContext &,
                             const RepairRequest &Request) {
  return {{},
          "let every thread reach the barrier, and guard the work",
          Request.Function->getLocation()};
}

} // namespace synclint
