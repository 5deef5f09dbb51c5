//===- Forwarding.h - Takes simple locals out of memory ---------*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_FORWARDING_H
#define SYNCLINT_LOWERING_FORWARDING_H

#include "IR/IR.h"

namespace synclint {

/// Makes copies of the accesses to each local that is written once, where it is
/// declared, and whose address is not taken. Most locals are like that, and
/// promotion would do the same in every inlined copy of the function. No jump
/// may lead past a declaration.
void forwardSimpleLocals(Body &Code);

} // namespace synclint

#endif
