//===- SyncWords.h - Sync points in text that has no AST --------*- C++ -*-===//
//
// Text that #if left out, or that did not parse, can only be judged by its
// tokens. That never clears code: it decides whether to tell the user that a
// sync point was not read.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_MODEL_SYNCWORDS_H
#define SYNCLINT_MODEL_SYNCWORDS_H

#include "llvm/ADT/StringRef.h"

namespace synclint {

/// Whether a token is the name of an intrinsic that waits for other threads, or
/// a string with such an instruction in it.
bool spellsSyncPoint(llvm::StringRef Token);

/// Whether a word could name a collective of a library. Host code has such
/// words too, so this means something only in device code.
bool mayNameCollective(llvm::StringRef Word);

} // namespace synclint

#endif
