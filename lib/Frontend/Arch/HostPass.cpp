//===- HostPass.cpp - Whether the host sees other launches ----------------===//
//
// The AST lacks what only the host sees, so this works on the tokens as they
// are written. It cuts them into declarations, and follows dependence from one
// to the next by name:
//
//   #if __CUDA_ARCH__ >= 700
//   #define BLOCK 128                          depends on the pass
//   #endif
//   constexpr int Threads = 2 * BLOCK;         so does this
//   void run() { k<<<1, Threads>>>(); }        and this, which launches
//
//===----------------------------------------------------------------------===//

#include "Frontend/Arch/HostPass.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
namespace tok = clang::tok;

namespace synclint {
namespace {

/// A macro, or a function, variable or type outside functions.
struct Declaration {
  SmallVector<StringRef, 2> Names;
  std::vector<StringRef> Words;
  bool IsMacro = false;
};

class DeclarationGraph {
public:
  void addFile(const UserFile &File);
  /// Those that mention one of \p Words, or the name of another such.
  DenseSet<const Declaration *> usersOf(UserSource::NameSet Words);

private:
  void addDirective(ArrayRef<RawToken> Line);
  void addToken(const RawToken &Token);
  void finish();

  std::vector<Declaration> Declarations;
  DenseMap<StringRef, SmallVector<const Declaration *>> Users;
  /// For each open #if, the words of its conditions so far.
  std::vector<std::vector<StringRef>> Conditions;
  Declaration Current;
  StringRef LastWord;
  bool HasParameters = false, HasNewConditions = true;
  unsigned Parentheses = 0, Braces = 0;
};

} // namespace

static bool isSignificant(const RawToken &Token) {
  return Token.isWord() || Token.Kind == tok::lesslessless;
}

void DeclarationGraph::addDirective(ArrayRef<RawToken> Line) {
  const StringRef Keyword = Line.consume_front().Text;
  std::vector<StringRef> Words;
  for (const RawToken &Token : make_filter_range(Line, isSignificant))
    Words.push_back(Token.Text);

  if (Keyword.starts_with("if")) {
    Conditions.push_back(std::move(Words));
  } else if (Keyword.starts_with("el") && !Conditions.empty()) {
    append_range(Conditions.back(), Words);
  } else if (Keyword == "endif" && !Conditions.empty()) {
    Conditions.pop_back();
  } else if ((Keyword == "define" || Keyword == "undef") && !Words.empty()) {
    for (ArrayRef<StringRef> Around : Conditions)
      append_range(Words, Around);
    Declarations.push_back({{Words.front()}, Words, /*IsMacro=*/true});
  }
  HasNewConditions = true;
}

void DeclarationGraph::finish() {
  const auto Has = [&](StringRef Word) {
    return is_contained(Current.Words, Word);
  };
  // The host launches a kernel, but computes nothing with it.
  if (Has("__host__") || !(Has("__device__") || Has("__global__")))
    Declarations.push_back(std::move(Current));
  Current = {};
  HasParameters = false;
  HasNewConditions = true;
  Parentheses = 0;
}

void DeclarationGraph::addToken(const RawToken &Token) {
  if (std::exchange(HasNewConditions, false))
    for (ArrayRef<StringRef> Around : Conditions)
      append_range(Current.Words, Around);
  if (isSignificant(Token))
    Current.Words.push_back(Token.Text);
  if (Braces > 0) {
    Braces += Token.Kind == tok::l_brace;
    if (Token.Kind == tok::r_brace && --Braces == 0 && Parentheses == 0)
      finish();
    return;
  }

  const StringRef Before =
      std::exchange(LastWord, Token.isWord() ? Token.Text : "");
  if (!Before.empty() && Parentheses == 0 &&
      is_contained({tok::l_paren, tok::l_square, tok::l_brace, tok::equal,
                    tok::semi, tok::colon},
                   Token.Kind))
    Current.Names.push_back(Before);
  switch (Token.Kind) {
  case tok::l_paren:
    HasParameters = true;
    ++Parentheses;
    break;
  case tok::r_paren:
    Parentheses -= Parentheses > 0;
    break;
  case tok::l_brace:
    // The members of a namespace or a class stand for themselves.
    if (!HasParameters &&
        (Current.Names.empty() || any_of(Current.Words, [](StringRef Word) {
           return is_contained({"namespace", "struct", "class"}, Word);
         })))
      finish();
    else
      Braces = 1;
    break;
  case tok::semi:
  case tok::r_brace:
    finish();
    break;
  default:
    break;
  }
}

void DeclarationGraph::addFile(const UserFile &File) {
  for (ArrayRef<RawToken> Rest = File.Tokens; !Rest.empty();)
    if (ArrayRef<RawToken> Line = takeDirective(Rest); !Line.empty())
      addDirective(Line);
    else if (!Rest.empty())
      addToken(Rest.consume_front());
  finish();
  Conditions.clear();
  Braces = 0;
}

DenseSet<const Declaration *>
DeclarationGraph::usersOf(UserSource::NameSet Words) {
  if (Users.empty())
    for (const Declaration &Each : Declarations)
      for (StringRef Word : Each.Words)
        Users[Word].push_back(&Each);
  DenseSet<const Declaration *> Found;
  for (size_t Next = 0; Next < Words.size(); ++Next)
    for (const Declaration *User : Users[Words[Next]])
      if (Found.insert(User).second)
        Words.insert_range(User->Names);
  return Found;
}

bool launchesMayDependOnPass(const UserSource &Source) {
  if (none_of(Source.files(), [](const UserFile &File) {
        return any_of(DevicePassMacros, [&](StringRef Macro) {
          return File.Text.contains(Macro);
        });
      }))
    return false;

  DeclarationGraph Graph;
  UserSource::NameSet Launchers, Macros(from_range, DevicePassMacros);
  for (const UserFile &File : Source.files()) {
    Graph.addFile(File);
    for (const RawToken &Token : File.Tokens)
      if (Token.Kind == tok::lesslessless ||
          (Token.isWord() && (Token.Text.contains("LaunchKernel") ||
                              Token.Text.contains("LaunchCooperative"))))
        Launchers.insert(Token.Text);
  }
  const DenseSet<const Declaration *> Dependent = Graph.usersOf(Macros);
  return any_of(Graph.usersOf(Launchers), [&](const Declaration *Each) {
    return !Each->IsMacro && Dependent.contains(Each);
  });
}

} // namespace synclint
