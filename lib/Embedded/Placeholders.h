//===- Placeholders.h - What each placeholder stands for --------*- C++ -*-===//

#ifndef SYNCLINT_EMBEDDED_PLACEHOLDERS_H
#define SYNCLINT_EMBEDDED_PLACEHOLDERS_H

#include "Embedded/Tokens.h"
#include "Embedded/TracedText.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace synclint::embedded {

/// Where its uses disagree, a placeholder has the later of their roles.
enum class Role : uint8_t { Constant, Name, Type, Declarations, Statements };

struct Placeholder {
  Role Stands = Role::Constant;
  /// What takes its place in the source.
  std::string Identifier;
  /// The offset of its first use.
  unsigned Begin = 0;
};

/// By spelling.
using Placeholders =
    llvm::MapVector<std::string, Placeholder, llvm::StringMap<unsigned>>;

/// Tells the role of each placeholder from the tokens around its uses.
Placeholders findPlaceholders(const Tokens &All);

/// If \p Source has its braces doubled for `str.format` or `std::format`,
/// makes them single, and turns the fields into placeholders.
TracedText undoubleBraces(const TracedText &Source);

/// Whether the brace at \p Index opens a namespace or a linkage specification.
bool opensNamespace(const TokenList &Code, size_t Index);

} // namespace synclint::embedded

#endif
