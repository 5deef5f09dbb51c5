//===- Nesting.h - Bounds the depth of JSON and YAML ------------*- C++ -*-===//

#ifndef SYNCLINT_SUPPORT_NESTING_H
#define SYNCLINT_SUPPORT_NESTING_H

#include "llvm/Support/JSON.h"

namespace synclint {

/// LLVM's readers recurse, so a text that nests more deeply is refused.
constexpr unsigned MaxNestingDepth = 2000;

/// Calls \p Visit with the offset of each character of \p JSON that is not part
/// of a string.
void forEachUnquoted(llvm::StringRef JSON,
                     llvm::function_ref<void(size_t)> Visit);

/// llvm::json::parse, within the limit and past a byte order mark.
llvm::Expected<llvm::json::Value> parseJSON(llvm::StringRef Text);

/// Fails if \p Text is past the limit. Other faults are left to its reader.
llvm::Error checkYAMLNesting(llvm::StringRef Text);

} // namespace synclint

#endif
