//===- Includes.cpp - The #include lines of a text ------------------------===//

#include "Support/Includes.h"
#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/DependencyDirectivesScanner.h"

using namespace clang;
namespace scan = clang::dependency_directives_scan;

namespace synclint {

std::vector<Include> findIncludes(StringRef Text) {
  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> Directives;
  if (scanSourceForDependencyDirectives(Text, Tokens, Directives))
    return {};

  std::vector<Include> Found;
  int Depth = 0;
  for (const scan::Directive &Line : Directives) {
    const bool IsGuard =
        Line.Kind == scan::pp_ifndef && &Line == Directives.begin();
    if (!IsGuard &&
        llvm::is_contained({scan::pp_if, scan::pp_ifdef, scan::pp_ifndef},
                           Line.Kind))
      ++Depth;
    Depth -= Line.Kind == scan::pp_endif;
    // The tokens are `#`, `include`, the name and the end of the line.
    if (Line.Kind == scan::pp_include && Line.Tokens.size() > 2 &&
        Line.Tokens[2].is(tok::header_name))
      Found.push_back(
          {Text.substr(Line.Tokens[2].Offset, Line.Tokens[2].Length),
           Depth > 0});
  }
  return Found;
}

} // namespace synclint
