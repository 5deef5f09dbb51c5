//===- Export.h - Lowered code for other files ------------------*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_EXPORT_H
#define SYNCLINT_LOWERING_EXPORT_H

#include "Lowering/ASTModule.h"

namespace synclint {

/// Does not depend on who asks, so that one export serves a whole run.
ExportedCode exportCode(ASTModule &Mod, ExportKind Kind);

} // namespace synclint

#endif
