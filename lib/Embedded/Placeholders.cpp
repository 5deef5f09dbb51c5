//===- Placeholders.cpp - What each placeholder stands for ----------------===//

#include "Embedded/Placeholders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace synclint::embedded {

TracedText undoubleBraces(const TracedText &Source) {
  StringRef Text = Source.Text;
  if (!Regex("\\)[ \t\n]*\\{\\{").match(Text) ||
      Regex("\\)[ \t\n]*\\{[ \t\n]").match(Text))
    return Source;

  TracedText Single;
  for (size_t At = 0; At < Text.size(); ++At) {
    StringRef Rest = Text.substr(At);
    bool IsDouble = Rest.starts_with("{{") || Rest.starts_with("}}");
    size_t Close = Rest[0] == '{' ? Rest.find_first_of("{}\n", 1) : Rest.size();
    if (IsDouble || !Rest.substr(Close).starts_with('}')) {
      Single.appendPart(Source, At, At + 1);
      At += IsDouble;
      continue;
    }
    // Each field with no name is another value.
    std::string Name = Close == 1 ? utostr(At) : Rest.slice(1, Close).str();
    bool HasDollar = Text.take_front(At).ends_with('$');
    Single.appendAt((HasDollar ? "{" : "${") + Name + "}", Source.Origins[At]);
    At += Close;
  }
  return Single;
}

bool opensNamespace(const TokenList &Code, size_t Index) {
  return Code.peek(Index - 1).is("namespace") ||
         Code.peek(Index - 2).is("namespace", "extern");
}

namespace {

enum class Nesting : uint8_t { File, Parameters, Block, Expression };

/// One use of a placeholder, or of a macro that is nothing but one.
struct Use {
  const TokenList &List;
  size_t Index;
  Nesting Within;

  const Token &at(int Distance) const { return List.peek(Index + Distance); }
  bool startsStatement() const;
  bool isWholeStatement() const;
  bool isType() const;
  bool isDeclared() const;
  Role role() const;
};

} // namespace

bool Use::startsStatement() const {
  if (Within != Nesting::File && Within != Nesting::Block)
    return false;
  if (at(-1).is(")"))
    return List.peek(at(-1).Partner - 1).is("if", "for", "while");
  return at(-1).is("", ";", "{", "}", "else") ||
         (at(0).StartsLine && at(-1).StartsLine &&
          at(-1).Kind == Token::Placeholder);
}

bool Use::isWholeStatement() const {
  return startsStatement() &&
         (at(1).is("", ";", "}", "extern", "template", "__global__",
                   "__device__") ||
          (at(1).StartsLine && (at(1).Kind != Token::Other || at(1).is("{"))));
}

static bool isQualifier(const Token &T) {
  return T.is("const", "volatile", "typedef", "static", "__shared__",
              "__device__", "__restrict__", "typename");
}

bool Use::isType() const {
  if (at(1).isName() || isQualifier(at(-1)))
    return true;
  // Whole parameters are taken to be one with no name.
  if (Within == Nesting::Parameters && at(-1).is("(", ",") &&
      at(1).is(",", ")"))
    return true;
  if (at(1).is("*", "&"))
    return startsStatement() || Within == Nesting::Parameters ||
           at(2).is(")", ">", "*") || isQualifier(at(2));
  if (at(-1).is("(") && at(1).is(")"))
    return at(-2).is("sizeof") ||
           (!at(-2).isName() && !at(-2).is("if", "while", "switch") &&
            (at(2).isName() || at(2).Kind == Token::Number || at(2).is("(")));
  if (at(-1).is("<") && at(1).is(">", ">>", ","))
    return StringRef(at(-2).Text).ends_with("_cast") ||
           StringRef(at(0).Text).contains_insensitive("type") ||
           at(0).is("${T}", "$T");
  return at(1).is("::") || (at(-1).is("=") && at(-3).is("using"));
}

bool Use::isDeclared() const {
  return (at(-1).isName() && !isQualifier(at(-1)) && !at(-2).is("define") &&
          !at(-2).is("#") && !at(-1).is("unroll")) ||
         at(-1).is(".", "->") ||
         (Within == Nesting::File && at(-1).is(")") && at(1).is("("));
}

/// Whether \p Spelling is a placeholder with at most the rest of a number.
static bool mayBeNumber(StringRef Spelling) {
  return Regex("^([0-9.][0-9.xe]*)?(\\$\\{[^}]*\\}|\\$[A-Za-z0-9_]+|"
               "%(\\([^)]*\\))?[0-9.lz]*[a-z])+[0-9.]*[fFuUlL]*$")
      .match(Spelling);
}

Role Use::role() const {
  if (isWholeStatement())
    return Within == Nesting::File ? Role::Declarations : Role::Statements;
  if (isType())
    return Role::Type;
  if (isDeclared() ||
      (at(0).Kind == Token::Placeholder && !mayBeNumber(at(0).Text)))
    return Role::Name;
  if (!at(1).is("("))
    return Role::Constant;
  // A call, unless its value is used: then it may as well be a conversion.
  return startsStatement() ? Role::Statements : Role::Type;
}

static Nesting nestingAfter(const TokenList &List, size_t Open, Nesting Outer) {
  if (!List[Open].is("{"))
    return Outer == Nesting::File && List[Open].is("(") &&
                   List.peek(Open - 1).isName() &&
                   !StringRef(List[Open - 1].Text).starts_with("__") &&
                   !List[Open - 1].is("static_assert", "alignas")
               ? Nesting::Parameters
               : Nesting::Expression;
  if (opensNamespace(List, Open))
    return Outer;
  bool IsList = List.peek(Open - 1).is("=", "]") ||
                (Outer == Nesting::Expression && !List[Open - 1].is(")"));
  return IsList ? Nesting::Expression : Nesting::Block;
}

static std::string makeIdentifier(StringRef Spelling, StringSet<> &Taken) {
  bool HasStem = isAlpha(Spelling.front());
  std::string Name = HasStem ? "" : "unknown_";
  for (char C : Spelling)
    if (isAlnum(C) || Name.back() != '_')
      Name += isAlnum(C) ? C : '_';
  Name = StringRef(Name).rtrim('_').str() + (HasStem ? "_" : "");
  while (!Taken.insert(Name).second)
    Name += utostr(Taken.size());
  return Name;
}

Placeholders findPlaceholders(const Tokens &All) {
  StringMap<StringRef> Aliases;
  for (const TokenList &Line : All.Directives)
    if (Line.size() == 4 && Line[1].is("define") &&
        Line[3].Kind == Token::Placeholder)
      Aliases[Line[2].Text] = Line[3].Text;

  Placeholders Found;
  StringSet<> Taken;
  auto Scan = [&](const TokenList &List, Nesting Outermost) {
    SmallVector<Nesting> Stack = {Outermost};
    for (auto [Index, T] : enumerate(List)) {
      if (T.Partner > Index)
        Stack.push_back(nestingAfter(List, Index, Stack.back()));
      else if (T.Partner < Index)
        Stack.pop_back();
      StringRef Spelling =
          T.Kind == Token::Placeholder ? T.Text : Aliases.lookup(T.Text);
      if (Spelling.empty() ||
          (T.Kind == Token::Word && List.peek(Index - 2).is("#")))
        continue;
      auto [It, IsNew] = Found.try_emplace(Spelling.str());
      Placeholder &P = It->second;
      if (IsNew)
        P = {Role::Constant, makeIdentifier(Spelling, Taken), T.Begin};
      P.Stands = std::max(P.Stands, Use{List, Index, Stack.back()}.role());
    }
  };
  for (const TokenList &Line : All.Directives)
    Scan(Line, Nesting::Expression);
  Scan(All.Code, Nesting::File);
  return Found;
}

} // namespace synclint::embedded
