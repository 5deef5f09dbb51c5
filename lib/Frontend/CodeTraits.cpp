//===- CodeTraits.cpp - What code seems to do, by its words ---------------===//

#include "Frontend/CodeTraits.h"
#include "Model/Ptx.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace synclint {
namespace {

bool containsAny(StringRef Text,
                 std::initializer_list<llvm::StringLiteral> Parts) {
  return llvm::any_of(Parts,
                      [&](StringRef Part) { return Text.contains(Part); });
}

/// \p Text is a word or a string of PTX.
bool soundsLikeWarpSync(StringRef Text) {
  return Text.ends_with("_sync") ||
         containsAny(Text,
                     {".sync", "syncwarp", "shfl", "ballot", "tiled_partition",
                      "binary_partition", "labeled_partition", "coalesced_",
                      "block_tile", "WarpScan", "WarpReduce", "WarpExchange",
                      "WarpLoad", "WarpStore", "WarpMerge", "Shuffle"});
}

bool soundsLikeSync(StringRef Text) {
  return Text.starts_with_insensitive("sync") ||
         containsAny(Text,
                     {"_sync", "_SYNC", "barrier", "bar.", "mtgp32", "Mtgp32",
                      "this_thread_block", "this_grid", "this_cluster",
                      "TempStorage", "BlockReduce", "BlockScan", "BlockLoad",
                      "BlockStore", "BlockExchange", "BlockRadix"});
}

bool soundsVarying(StringRef Word) {
  return containsAny(Word, {"hreadIdx", "thread_rank", "thread_index", "atomic",
                            "clock", "activemask", "lane_id", "LaneId", "mbcnt",
                            "sreg"});
}

/// Whether the result follows from the statement's operands alone.
bool isPlain(const PtxInstruction &Ptx) {
  const Primitive &Row = findPtxInstruction(Ptx.Mnemonic);
  auto IsOperandOrNumber = [](StringRef Word) {
    Word = Word.drop_front(Word.starts_with("%") || Word.starts_with("-"));
    return !Word.empty() && llvm::isDigit(Word.front());
  };
  return Ptx.Guard.empty() && Row.Sync == Waits::Nobody &&
         llvm::is_contained({Yields::Pure, Yields::FirstOperand, Yields::Load},
                            Row.Result) &&
         llvm::all_of(Ptx.Operands, [&](const PtxOperand &Operand) {
           return llvm::all_of(Operand.Words, IsOperandOrNumber);
         });
}

bool isAsmOutput(const RawToken &Token, ArrayRef<RawToken> After) {
  return (Token.Text.starts_with("\"=") || Token.Text.starts_with("\"+")) &&
         !After.empty() && After.front().Kind == tok::l_paren;
}

bool isVolatileType(const RawToken &Token, ArrayRef<RawToken> After) {
  return Token.Text == "volatile" && !After.empty() &&
         After.front().Kind != tok::l_paren;
}

bool steers(const RawToken &Token) {
  return Token.Text.ends_with("=") ||
         llvm::is_contained({"++", "--", "?", "&&", "||", "if", "for", "while",
                             "switch", "case", "break", "continue", "goto",
                             "return", "using", "typedef"},
                            Token.Text);
}

/// One that can stand where a declaration has its name.
bool isKeyword(const RawToken &Token) {
  return steers(Token) ||
         llvm::is_contained(
             {"const",    "operator", "static_assert", "sizeof",   "decltype",
              "noexcept", "alignas",  "__attribute__", "typename", "class",
              "int",      "bool",     "unsigned",      "float",    "double",
              "void",     "default",  "delete",        "public",   "protected",
              "private"},
             Token.Text);
}

bool followsDeclaredName(ArrayRef<RawToken> Code) {
  if (Code.empty() || Code.front().Kind != tok::less)
    return !Code.empty() &&
           llvm::is_contained({"(", "=", "[", "{", ";", ",", ":"},
                              Code.front().Text);
  // A specialization has its arguments in between.
  for (int Open = 0; !Code.empty() && Code.front().Kind != tok::semi;) {
    const StringRef Text = Code.consume_front().Text;
    if (Text.find_first_not_of("<>") == StringRef::npos)
      Open += int(Text.count('<')) - int(Text.count('>'));
    if (Open <= 0)
      return !Code.empty() &&
             llvm::is_contained({"(", "=", "{", ":"}, Code.front().Text);
  }
  return false;
}

bool isHintToCompiler(const RawToken &Token) {
  return llvm::is_contained({"__restrict__", "__restrict", "inline",
                             "__forceinline__", "__noinline__",
                             "__grid_constant__"},
                            Token.Text);
}

} // namespace

std::optional<std::string> assemblyIn(ArrayRef<RawToken> Code) {
  Code = Code.drop_while([](const RawToken &T) { return T.isWord(); });
  if (Code.empty() || Code.consume_front().Kind != tok::l_paren)
    return std::nullopt;
  std::string Text;
  while (!Code.empty() && Code.front().Text.starts_with("\""))
    for (StringRef Rest = Code.consume_front().Text.drop_front().drop_back();
         !Rest.empty(); Rest = Rest.substr(Rest.front() == '\\' ? 2 : 1))
      Text += Rest.front() == '\\' ? '\n' : Rest.front();
  if (Code.empty() ||
      !llvm::is_contained({tok::colon, tok::coloncolon, tok::r_paren},
                          Code.front().Kind))
    return std::nullopt;
  return Text;
}

Traits traitsOf(ArrayRef<RawToken> Code, const UserSource &Source,
                const Options &Opts) {
  Traits Found;
  SmallVector<ArrayRef<RawToken>> Pending = {Code};
  while (!Pending.empty()) {
    bool AsmIsPlain = false;
    for (ArrayRef<RawToken> Rest = Pending.pop_back_val(); !Rest.empty();) {
      // Conditions are for Branches to follow, and a macro counts where it is
      // used.
      if (!takeDirective(Rest).empty())
        continue;
      const RawToken &Token = Rest.consume_front();
      Found.Steers |= Token.Kind != tok::string_literal && steers(Token);
      if (Token.isAsmKeyword()) {
        std::optional<std::string> Text = assemblyIn(Rest);
        AsmIsPlain = Text && llvm::all_of(parsePtx(*Text, AsmDialect::Ptx), isPlain);
      }
      AsmIsPlain &= Token.Kind != tok::semi;
      Found.Varies |= isVolatileType(Token, Rest) ||
                      (!AsmIsPlain && isAsmOutput(Token, Rest));
      if (Token.isWord() ? !Found.Words.insert(Token.Text).second
                         : Token.Kind != tok::string_literal)
        continue;
      llvm::append_range(Pending, Source.definitionsOf(Token.Text));
      Found.SyncsWarp |= soundsLikeWarpSync(Token.Text);
      Found.Syncs |= Found.SyncsWarp || soundsLikeSync(Token.Text);
      Found.Exits |= containsAny(Token.Text, {"exit;", "nvvm_exit"});
      Found.Varies |= Token.isWord() && soundsVarying(Token.Text);
    }
  }
  Found.Syncs |= Found.Exits;
  for (const auto &[Name, Facts] : Opts.Functions)
    Found.Syncs |= Facts.Barrier && Found.Words.contains(StringRef(Name).substr(
                                        StringRef(Name).rfind(':') + 1));
  return Found;
}

std::vector<StringRef> definedMacros(ArrayRef<RawToken> Code) {
  std::vector<StringRef> Names;
  while (!Code.empty()) {
    ArrayRef<RawToken> Directive = takeDirective(Code);
    if (Directive.empty())
      Code.consume_front();
    else if (Directive.size() > 1 && Directive[0].Text == "define" &&
             !llvm::all_of(Directive.drop_front(2), isHintToCompiler))
      Names.push_back(Directive[1].Text);
  }
  return Names;
}

std::vector<StringRef> declaredNames(ArrayRef<RawToken> Code) {
  std::vector<StringRef> Names = definedMacros(Code);
  int Brackets = 0;
  while (!Code.empty()) {
    if (!takeDirective(Code).empty())
      continue;
    const RawToken &Token = Code.consume_front();
    Brackets +=
        int(Token.Kind == tok::l_paren) - int(Token.Kind == tok::r_paren);
    if (Brackets == 0 && Token.isWord() && !isKeyword(Token) &&
        followsDeclaredName(Code))
      Names.push_back(Token.Text);
    // A function's body declares nothing that others can name.
    if (Token.Kind == tok::r_paren && Brackets == 0 && !Code.empty() &&
        Code.front().Kind == tok::l_brace)
      for (int Braces = 0; !Code.empty();) {
        tok::TokenKind Kind = Code.consume_front().Kind;
        if ((Braces += int(Kind == tok::l_brace) - int(Kind == tok::r_brace)) ==
            0)
          break;
      }
  }
  return Names;
}

bool includesUserHeader(ArrayRef<RawToken> Code) {
  while (!Code.empty()) {
    ArrayRef<RawToken> Directive = takeDirective(Code);
    if (Directive.empty())
      Code.consume_front();
    else if (Directive.size() > 1 && Directive[0].Text == "include" &&
             Directive[1].Kind != tok::less)
      return true;
  }
  return false;
}

} // namespace synclint
