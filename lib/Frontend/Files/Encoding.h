//===- Encoding.h - Text that compilers cannot read -------------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_FILES_ENCODING_H
#define SYNCLINT_FRONTEND_FILES_ENCODING_H

#include "Core/Result.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace clang {
class SourceManager;
} // namespace clang

namespace synclint {

/// If \p Bytes are in an encoding such as UTF-16, a message that names it and
/// says what to do.
std::optional<std::string> findEncodingError(llvm::StringRef Bytes);

/// The same for each file that a parse included.
std::vector<Note> findEncodingErrors(const clang::SourceManager &Sources);

} // namespace synclint

#endif
