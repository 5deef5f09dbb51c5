//===- CxxLiterals.cpp - CUDA source in C++ string literals ---------------===//

#include "Embedded/CxxLiterals.h"
#include "Embedded/Tokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <set>

using namespace llvm;

namespace synclint::embedded {

/// Consumes what follows a backslash. Clang's own decoder needs a whole
/// preprocessor, and finds each byte's place by starting over.
static std::optional<char> readEscape(StringRef &Rest) {
  if (Rest.consume_front("\r\n") || Rest.consume_front("\n") || Rest.empty())
    return std::nullopt;
  unsigned Radix = Rest.consume_front("x") ? 16 : 8, Code = 0;
  StringRef Digits = Radix == 8 ? Rest.take_front(3) : Rest;
  size_t Length = Digits.size();
  if (!Digits.consumeInteger(Radix, Code)) {
    Rest = Rest.drop_front(Length - Digits.size());
    return Code ? static_cast<char>(Code) : ' ';
  }
  char Letter = Rest.empty() ? ' ' : Rest.front();
  Rest = Rest.substr(1);
  if (StringRef("abfrtv").contains(Letter))
    return ' ';
  return Letter == 'n' ? '\n' : Letter;
}

static void appendLiteral(TracedText &Into, const Token &Literal) {
  auto [Prefix, Rest] = StringRef(Literal.Text).split('"');
  Rest = Rest.take_front(Rest.rfind('"'));
  auto Origin = [&] {
    return Literal.Begin + (Rest.data() - Literal.Text.data());
  };
  if (Prefix.ends_with('R')) {
    size_t Delimiter = Rest.find('(') + 1;
    Rest = Rest.slice(Delimiter, Rest.size() - Delimiter);
    return Into.appendVerbatim(Rest, Origin());
  }
  while (!Rest.empty()) {
    StringRef Plain = Rest.take_front(Rest.find('\\'));
    Into.appendVerbatim(Plain, Origin());
    Rest = Rest.drop_front(Plain.size());
    unsigned Backslash = Origin();
    if (Rest.consume_front("\\"))
      if (std::optional<char> Byte = readEscape(Rest))
        Into.appendAt(StringRef(&*Byte, 1), Backslash);
  }
}

namespace {

class StringFinder {
public:
  explicit StringFinder(StringRef Text) : Text(Text) {}

  void scan(const TokenList &List);
  std::vector<TracedText> take();

private:
  size_t readOperand(const TokenList &List, size_t At, TracedText &Into);

  StringRef Text;
  std::vector<TracedText> Strings;
  /// The strings that variables were last given, and those read from there.
  StringMap<size_t> Variables;
  std::set<size_t> Used;
};

} // namespace

/// Returns where the operand ends.
size_t StringFinder::readOperand(const TokenList &List, size_t At,
                                 TracedText &Into) {
  size_t End = At;
  while (End < List.size() && List[End].Partner >= End &&
         !List[End].is("+", "<<", ";", ",", ":", "?"))
    End = List[End].Partner + 1;
  if (End == At)
    return End;

  // Look through a conversion such as std::string(...).
  ArrayRef<Token> Operand = ArrayRef<Token>(List).slice(At, End - At);
  size_t Open = Operand.back().Partner;
  if (Open > At && Open + 1 < End && List[Open - 1].is("string"))
    Operand = Operand.drop_front(Open + 1 - At).drop_back();
  if (Operand.size() == 1 && Variables.contains(Operand[0].Text)) {
    size_t Index = Variables[Operand[0].Text];
    // Doubling a string again and again must not exhaust memory.
    if (Into.Text.size() + Strings[Index].Text.size() <= 2 * Text.size()) {
      Into.appendPart(Strings[Index], 0, Strings[Index].Text.size());
      Used.insert(Index);
      return End;
    }
  }

  auto IsLiteral = [](const Token &T) { return T.Kind == Token::String; };
  while (!Operand.empty()) {
    for (; !Operand.empty() && IsLiteral(Operand[0]);)
      appendLiteral(Into, Operand.consume_front());
    // A macro between literals, or else the whole operand.
    ArrayRef<Token> Other = Operand.size() > 1 && IsLiteral(Operand[1])
                                ? Operand.take_front()
                                : Operand;
    if (Other.empty())
      break;
    std::string Spelling = Text.slice(Other[0].Begin, Other.back().End).str();
    erase_if(Spelling,
             [](char C) { return !isPrint(C) || C == '{' || C == '}'; });
    Into.appendAt(Spelling == "std::endl" ? "\n" : "${" + Spelling + "}",
                  Other[0].Begin);
    Operand = Operand.drop_front(Other.size());
  }
  return End;
}

void StringFinder::scan(const TokenList &List) {
  for (size_t At = 0; At < List.size(); ++At) {
    size_t Start = At;
    // The conversion in `std::string("...") + more`.
    bool IsConverted =
        List.peek(At - 1).is("(") && List.peek(At - 2).is("string");
    bool IsVariable = Variables.contains(List[At].Text);
    bool Appends = IsVariable && List.peek(At + 1).is("+=", "<<");
    if (List[At].Kind != Token::String && !Appends &&
        !(IsVariable && List.peek(At + 1 + IsConverted).is("+")))
      continue;
    if (IsConverted && !Appends)
      At -= List.peek(At - 4).is("std") ? 4 : 2;
    size_t Target = At - 1;
    // Past unknown operands in front, to what the sum is assigned to.
    if (List.peek(Target).is("+"))
      while (Target < List.size() && List[Target].Partner <= Target &&
             !List[Target].is("=", ";", ",", "}"))
        Target = size_t{List[Target].Partner} - 1;
    StringRef Name;
    TracedText String;
    if (Appends) {
      Name = List[At].Text;
      String = Strings[Variables[Name]];
      Used.insert(Variables[Name]);
      At += 2;
    } else if (List.peek(Target).is("=", "+=", "<<")) {
      const Token &Last = List.peek(Target - 1);
      Name = Last.is("]") ? List.peek(Last.Partner - 1).Text : Last.Text;
    }
    At = readOperand(List, At, String);
    while (List.peek(At).is("+", "<<"))
      At = readOperand(List, At + 1, String);
    At = std::max(At, Start);
    if (!Name.empty())
      Variables[Name] = Strings.size();
    Strings.push_back(std::move(String));
  }
}

std::vector<TracedText> StringFinder::take() {
  std::vector<TracedText> Mentions;
  for (auto [Index, String] : enumerate(Strings))
    if (StringRef Source = String.Text;
        !Used.contains(Index) &&
        (Source.starts_with("-") || Source.contains("__global__") ||
         Source.contains("__device__")))
      Mentions.push_back(std::move(String));
  return Mentions;
}

std::vector<TracedText> findCxxStrings(StringRef Text) {
  Tokens All = tokenize(Text);
  StringFinder Finder(Text);
  for (const TokenList &Line : All.Directives)
    Finder.scan(Line);
  Finder.scan(All.Code);
  return Finder.take();
}

} // namespace synclint::embedded
