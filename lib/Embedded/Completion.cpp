//===- Completion.cpp - Makes C++ of source with placeholders -------------===//

#include "Embedded/Completion.h"
#include "Embedded/Placeholders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace synclint::embedded {
namespace {

/// Edits the tokens' text in place; render() puts the source together again.
class Completer {
public:
  Completer(const TracedText &Source, const Choices &Chosen)
      : Source(Source), Chosen(Chosen), All(tokenize(Source.Text)),
        Code(All.Code), Found(findPlaceholders(All)) {}

  Completion run();

private:
  void declarePlaceholders();
  void replacePlaceholders(TokenList &List);
  bool isUnknown(ArrayRef<Token> Range) const;
  void followMacros();
  void rewriteDirective(TokenList &Line);
  size_t declarationEnd(size_t Begin) const;
  void rewriteDeclaration(size_t Begin, size_t End);
  bool makeMacro(size_t Begin, size_t End);
  bool makeTemplate(size_t Begin, size_t End);
  void relaxConstants(size_t Begin, size_t End);
  void render();

  const TracedText &Source;
  const Choices &Chosen;
  Tokens All;
  TokenList &Code;
  Placeholders Found;
  Completion Out;
  std::vector<std::string> TemplateParameters;
  /// The placeholders, and the macros and constants that depend on them.
  StringSet<> UnknownNames;
  /// The placeholders for statements, and the macros that hold them.
  StringMap<Completion::Remark> UnknownCode;
  StringMap<unsigned> ConditionBits, Mentions;
};

} // namespace

static void erase(MutableArrayRef<Token> Range) {
  for (Token &T : Range)
    T.Text.clear();
}

static std::string spell(ArrayRef<Token> Range) {
  return join(
      map_range(Range, [](const Token &T) { return StringRef(T.Text); }), " ");
}

void Completer::declarePlaceholders() {
  for (const auto &[Spelling, P] : Found) {
    unsigned Origin = Source.Origins[P.Begin];
    auto Remark = [&](StringRef What) -> Completion::Remark {
      return {Origin, formatv("the placeholder '{0}' {1}", Spelling, What)};
    };
    auto Declare = [&](StringRef Kind, const Twine &Elsewhere) {
      TemplateParameters.push_back((Kind + " " + P.Identifier).str());
      Out.Source.appendAt((Elsewhere + " " + P.Identifier + ";\n").str(),
                          Origin);
      UnknownNames.insert(P.Identifier);
    };
    switch (P.Stands) {
    case Role::Constant:
      Declare("int", "extern __constant__ const int");
      Out.Assumptions.push_back(Remark("is taken to be a constant"));
      break;
    case Role::Type:
      Declare("typename", "typedef " + Chosen.StandInType);
      Out.Assumptions.push_back(Remark("is taken to be a type"));
      Out.UsesStandInType = true;
      break;
    case Role::Name:
      break;
    case Role::Declarations:
      Out.Source.appendAt("#define " + P.Identifier + "\n", Origin);
      Out.Assumptions.push_back(
          Remark("is taken to change the meaning of no other code"));
      break;
    case Role::Statements:
      Out.Source.appendAt("#define " + P.Identifier + " ;\n", Origin);
      UnknownCode[P.Identifier] =
          Remark("stands for code that is not known; save the source that the "
                 "program builds as a .cu file, and check that");
      break;
    }
  }
}

void Completer::replacePlaceholders(TokenList &List) {
  for (Token &T : List) {
    if (T.Kind == Token::Placeholder) {
      const Placeholder &P = Found[T.Text];
      // What follows may be a directive.
      bool EndsLine = P.Stands == Role::Declarations && &List == &Code;
      T.Text = EndsLine ? "\n" : P.Identifier;
    }
    ++Mentions[T.Text];
  }
}

bool Completer::isUnknown(ArrayRef<Token> Range) const {
  return any_of(Range,
                [&](const Token &T) { return UnknownNames.contains(T.Text); });
}

void Completer::followMacros() {
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (const TokenList &Line : All.Directives) {
      if (Line.size() < 4 || !Line[1].is("define"))
        continue;
      ArrayRef<Token> Body = ArrayRef<Token>(Line).drop_front(3);
      if (isUnknown(Body))
        Changed |= UnknownNames.insert(Line[2].Text).second;
      for (const Token &T : Body)
        if (UnknownCode.contains(T.Text))
          Changed |=
              UnknownCode.insert({Line[2].Text, UnknownCode[T.Text]}).second;
    }
  }
}

void Completer::rewriteDirective(TokenList &Line) {
  if (Line.peek(1).is("pragma") && isUnknown(Line))
    return erase(Line);
  if (!Line.peek(1).is("if", "elif"))
    return;
  bool IsUndecided = any_of(seq(Line.size()), [&](size_t Index) {
    return isUnknown(Line[Index]) && !Line.peek(Index - 1).is("defined") &&
           !Line.peek(Index - 2).is("defined");
  });
  if (!IsUndecided)
    return;
  MutableArrayRef<Token> Condition = Line.slice(2, Line.size());
  unsigned Bit =
      ConditionBits.try_emplace(spell(Condition), ConditionBits.size())
          .first->second;
  erase(Condition);
  Condition[0].Text = Bit < 32 && (Chosen.Conditions >> Bit & 1) ? " 1" : " 0";
}

size_t Completer::declarationEnd(size_t Begin) const {
  for (size_t At = Begin; At < Code.size(); ++At) {
    const Token &T = Code[At];
    if (T.is(";", "}", "\n") || (T.is("{") && opensNamespace(Code, At)))
      return At + 1;
    if (T.is("{") && Code.peek(At - 1).is(")"))
      return T.Partner + 1;
    At = std::max<size_t>(At, T.Partner);
  }
  return Code.size();
}

/// A constant or an alias at file scope could not depend on a template
/// parameter, but a macro can.
bool Completer::makeMacro(size_t Begin, size_t End) {
  MutableArrayRef<Token> Whole = Code.slice(Begin, End);
  if (Whole.size() < 4 || !Whole.back().is(";") ||
      any_of(Whole, [](const Token &T) { return T.is("{", "[", "template"); }))
    return false;
  ArrayRef<Token> Parts = Whole.drop_back();
  ArrayRef<Token> Head = Parts.take_until([](auto &T) { return T.is("="); });
  std::string Name = Head.empty() ? "" : Head.back().Text, Body;
  if (Whole.size() == 4 && Whole[0].is("typedef")) {
    Body = Whole[1].Text;
  } else if (Whole.size() == 5 && Whole[0].is("using")) {
    Body = Whole[3].Text;
  } else if (Head.size() > 1 && Head.size() < Parts.size() &&
             any_of(Head, [](auto &T) { return T.is("const", "constexpr"); }) &&
             count_if(Parts, [](auto &T) { return T.is("="); }) == 1) {
    std::string Type;
    for (const Token &T : Head.drop_back())
      if (!T.is("static", "inline", "const", "constexpr", "auto", "__device__",
                "__constant__"))
        Type += T.Text + " ";
    Body = formatv("({0}({1}))", Type.empty() ? "" : "(" + Type + ")",
                   spell(Parts.drop_front(Head.size() + 1)));
  } else {
    return false;
  }
  erase(Whole);
  Whole[0].Text = formatv("\n#define {0} {1}\n", Name, Body);
  UnknownNames.insert(Name);
  followMacros();
  return true;
}

bool Completer::makeTemplate(size_t Begin, size_t End) {
  if (!Code[End - 1].is("}"))
    return false;
  size_t Body = Code[End - 1].Partner;
  if (Body <= Begin || none_of(Code.slice(Begin, Body),
                               [](auto &T) { return T.is("__global__"); }))
    return false;
  // Whatever names the kernel would have to give the template's arguments.
  if (Mentions.lookup(Code.peek(Code[Body - 1].Partner - 1).Text) != 1)
    return false;

  std::string Parameters = join(TemplateParameters, ", ");
  if (Code[Begin].is("template")) {
    Code[Begin + 1].Text += Parameters + ", ";
    return true;
  }
  for (size_t At = Begin; At < Body; ++At)
    if (Code[At].is("extern") && Code[At + 1].Kind == Token::String)
      erase(Code.slice(At, At + 2));
  Code[Begin].Text.insert(0, "template <" + Parameters + "> ");
  return true;
}

void Completer::relaxConstants(size_t Begin, size_t End) {
  bool InShared = false, AfterBound = false;
  for (size_t At = Begin; At < End; ++At) {
    Token &T = Code[At];
    InShared = T.is("__shared__") || (InShared && !T.is(";"));
    if (T.is("[")) {
      const Token &Before = Code.peek(At - 2);
      AfterBound = Code.peek(At - 1).is("]")
                       ? AfterBound
                       : InShared || Before.isName() || Before.is(">");
      if (AfterBound && isUnknown(Code.slice(At, T.Partner + 1))) {
        erase(Code.slice(At + 1, std::max<size_t>(T.Partner, At + 1)));
        T.Text += "1024";
      }
    } else if (T.is("static_assert", "__launch_bounds__") &&
               Code.peek(At + 1).is("(")) {
      if (auto Whole = Code.slice(At, Code[At + 1].Partner + 1);
          isUnknown(Whole))
        erase(Whole);
    } else if (T.is("const", "constexpr")) {
      ArrayRef<Token> Rest = Code.slice(At, End).take_until(
          [](const Token &Next) { return Next.is(";", "{", ")"); });
      ArrayRef<Token> Head = Rest.take_until([](auto &X) { return X.is("="); });
      if (!isUnknown(Rest))
        continue;
      T.Text = Code.peek(At - 1).is("if") ? "" : "const";
      if (Code.peek(At - 1).is("static"))
        Code[At - 1].Text.clear();
      if (isUnknown(Rest.drop_front(Head.size())))
        UnknownNames.insert(Head.back().Text);
    }
  }
}

void Completer::rewriteDeclaration(size_t Begin, size_t End) {
  for (const Token &T : Code.slice(Begin, End))
    if (auto It = UnknownCode.find(T.Text); It != UnknownCode.end())
      Out.Gaps.push_back({It->second, Code[Begin].Begin, Code[End - 1].End});
  // A template cannot have C linkage, and linkage matters to no check.
  if (End - Begin == 3 && Code[Begin].is("extern") && Code[End - 1].is("{") &&
      !TemplateParameters.empty())
    Code[Begin + 1].Text = "\"C++\"";
  if (isUnknown(Code.slice(Begin, End)) && !makeMacro(Begin, End) &&
      !makeTemplate(Begin, End))
    relaxConstants(Begin, End);
}

void Completer::render() {
  std::vector<const Token *> InOrder;
  for (const TokenList &List :
       concat<TokenList>(MutableArrayRef(Code), All.Directives))
    append_range(InOrder, make_pointer_range(List));
  sort(InOrder, [](auto *A, auto *B) { return A->Begin < B->Begin; });

  std::map<unsigned, unsigned> Begins, Ends;
  unsigned Done = 0;
  for (const Token *T : InOrder) {
    Out.Source.appendPart(Source, Done, T->Begin);
    Begins[T->Begin] = Out.Source.Text.size();
    if (T->Text == StringRef(Source.Text).slice(T->Begin, T->End))
      Out.Source.appendPart(Source, T->Begin, T->End);
    else
      Out.Source.appendAt(T->Text + " ", Source.Origins[T->Begin]);
    Done = T->End;
    Ends[Done] = Out.Source.Text.size();
  }
  Out.Source.appendPart(Source, Done, Source.Text.size());
  for (Completion::Gap &Gap : Out.Gaps)
    Gap = {Gap.Cause, Begins[Gap.Begin], Ends[Gap.End]};
}

Completion Completer::run() {
  if (Found.empty())
    return {Source};
  declarePlaceholders();
  replacePlaceholders(Code);
  for (TokenList &Line : All.Directives)
    replacePlaceholders(Line);
  followMacros();
  for (size_t Begin = 0, End = 0; Begin < Code.size(); Begin = End)
    rewriteDeclaration(Begin, End = declarationEnd(Begin));
  for (TokenList &Line : All.Directives)
    rewriteDirective(Line);
  render();
  Out.Conditions = ConditionBits.size();
  return std::move(Out);
}

Completion complete(const TracedText &Source, const Choices &Chosen) {
  return Completer(Source, Chosen).run();
}

} // namespace synclint::embedded
