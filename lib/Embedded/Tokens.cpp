//===- Tokens.cpp - The tokens of source with placeholders ----------------===//

#include "Embedded/Tokens.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace synclint::embedded {

bool Token::isName() const {
  return Kind == Placeholder ||
         (Kind == Word && !is("return", "else", "case", "do", "goto", "sizeof",
                              "if", "for", "while", "switch", "and", "or"));
}

const Token &TokenList::peek(size_t Index) const {
  static const Token None;
  return Index < size() ? (*this)[Index] : None;
}

static bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

/// The length of the placeholder that \p Text starts with, or 0.
static size_t placeholderLength(StringRef Text, bool AfterOperand) {
  StringRef Rest = Text;
  if (Rest.consume_front("${")) {
    Rest =
        Rest.drop_until([](char C) { return StringRef("{}\n").contains(C); });
    return Rest.consume_front("}") ? Text.size() - Rest.size() : 0;
  }
  if (Rest.consume_front("$")) {
    size_t Length = Rest.take_while(isWordCharacter).size();
    return Length ? Length + 1 : 0;
  }
  if (!Rest.consume_front("%"))
    return 0;
  if (Rest.consume_front("(")) {
    Rest = Rest.drop_while(isWordCharacter);
    if (!Rest.consume_front(")"))
      return 0;
  } else if (AfterOperand) {
    return 0;
  }
  Rest = Rest.ltrim("0123456789.lz");
  bool Converts = !Rest.empty() && StringRef("diuxefgsr").contains(Rest[0]);
  return Converts ? Text.size() - Rest.size() + 1 : 0;
}

static bool endsWithOperand(const TokenList &List) {
  const Token &Last = List.peek(List.size() - 1);
  bool NamesMacro = List.size() == 3 && List[1].is("define");
  return !NamesMacro && !Last.is("const", "void", "__shared__") &&
         (Last.isName() || Last.Kind == Token::Number ||
          Last.is(")", "]", "++", "--"));
}

/// Strings are joined with nothing between, so a placeholder may touch these.
static bool startsDeclaration(const Token &T) {
  return T.is("extern", "template", "__global__", "__device__", "static",
              "typedef", "struct", "using", "namespace");
}

static void append(TokenList &List, Token Next) {
  auto CanJoin = [](const Token &T) {
    return T.Kind != Token::Other && T.Kind != Token::String &&
           !startsDeclaration(T);
  };
  if (List.empty() || List.back().End != Next.Begin)
    return List.push_back(std::move(Next));
  Token &Last = List.back();
  if (Last.is("%") && Next.is("%")) {
    Last.End = Next.End;
  } else if (CanJoin(Last) && CanJoin(Next) &&
             is_contained({Last.Kind, Next.Kind}, Token::Placeholder)) {
    Last.Kind = Token::Placeholder;
    Last.Text += Next.Text;
    Last.End = Next.End;
  } else {
    List.push_back(std::move(Next));
  }
}

static void matchBrackets(TokenList &List) {
  SmallVector<unsigned> Open;
  for (auto [Index, T] : enumerate(List)) {
    T.Partner = Index;
    if (T.is("(", "[", "{")) {
      Open.push_back(Index);
    } else if (T.is(")", "]", "}") && !Open.empty()) {
      T.Partner = Open.pop_back_val();
      List[T.Partner].Partner = Index;
    }
  }
}

static Token::Category categoryOf(const clang::Token &Raw) {
  if (Raw.is(clang::tok::raw_identifier))
    return Token::Word;
  if (Raw.is(clang::tok::numeric_constant))
    return Token::Number;
  return clang::tok::isStringLiteral(Raw.getKind()) ? Token::String
                                                    : Token::Other;
}

Tokens tokenize(StringRef Text) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = Language.CUDA = true;
  Language.DollarIdents = false;
  clang::Lexer Lexer({}, Language, Text.begin(), Text.begin(), Text.end());

  Tokens All;
  TokenList *List = &All.Code;
  clang::Token Raw;
  for (Lexer.LexFromRawLexer(Raw); Raw.isNot(clang::tok::eof);
       Lexer.LexFromRawLexer(Raw)) {
    Token Next{.Kind = categoryOf(Raw), .StartsLine = Raw.isAtStartOfLine()};
    Next.End = Lexer.getCurrentBufferOffset();
    Next.Begin = Next.End - Raw.getLength();
    const Token &Last = List->peek(List->size() - 1);
    if (Next.StartsLine)
      List = &All.Code;
    if (Raw.is(clang::tok::hash) &&
        (Next.StartsLine ||
         (Last.Kind == Token::Placeholder && Last.StartsLine)))
      List = &All.Directives.emplace_back();
    bool AfterOperand =
        endsWithOperand(*List) || List->peek(List->size() - 1).is("%");
    if (size_t Length =
            placeholderLength(Text.substr(Next.Begin), AfterOperand)) {
      Next.Kind = Token::Placeholder;
      Next.End = Next.Begin + Length;
      Lexer.seek(Next.End, /*IsAtStartOfLine=*/false);
    }
    Next.Text = Text.slice(Next.Begin, Next.End);
    append(*List, std::move(Next));
  }
  matchBrackets(All.Code);
  for_each(All.Directives, matchBrackets);
  return All;
}

/// Whether a function's head, and then its body, follow the word at \p Index.
static bool headsFunction(const TokenList &List, size_t Index) {
  // Prose has more words in a row than any function's head.
  constexpr size_t MaxWords = 16;
  for (size_t Words = 0; Words < MaxWords && ++Index < List.size(); ++Words) {
    const Token &T = List[Index];
    if (T.is("(") && List.peek(T.Partner + 1).is("{") &&
        List[Index - 1].isName())
      return true;
    if (T.is("(", "["))
      Index = T.Partner;
    else if (T.Kind != Token::Word && T.Kind != Token::Placeholder &&
             T.Kind != Token::Number && !T.is("*", "&", "::", "<", ">"))
      return false;
  }
  return false;
}

bool definesDeviceCode(StringRef Text) {
  Tokens All = tokenize(Text);
  bool MaySync = Text.contains("sync") || Text.contains("cub::");
  auto Defines = [&](const TokenList &List) {
    return any_of(seq(List.size()), [&](size_t Index) {
      return (List[Index].is("__global__") ||
              (MaySync && List[Index].is("__device__"))) &&
             headsFunction(List, Index);
    });
  };
  // A head that a macro hides, or that is cut short, must not pass for prose.
  bool HasKernelCode = Text.contains("__global__") &&
                       any_of(seq(All.Code.size()), [&](size_t Index) {
                         return All.Code[Index].is("__syncthreads") &&
                                All.Code.peek(Index + 3).is(";") &&
                                All.Code.peek(Index - 1).is(";", "{", "}", ")");
                       });
  return HasKernelCode || Defines(All.Code) || any_of(All.Directives, Defines);
}

} // namespace synclint::embedded
