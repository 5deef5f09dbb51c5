//===- Traps.cpp - Code that can only end in a trap -----------------------===//

#include "Frontend/Traps.h"
#include "Frontend/CodeTraits.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace synclint {
namespace {

enum class Flow : uint8_t { GoesOn, Traps, Unknown };

class TrapFinder {
public:
  TrapFinder(const UserSource &Source, TrappingCall IsTrapping)
      : Source(Source), IsTrapping(IsTrapping) {}

  Flow through(ArrayRef<RawToken> Code) {
    for (int OpenLoops = 0, Parentheses = 0; !Code.empty();) {
      OpenLoops += startsWith(Code, {"do"});
      if (OpenLoops > 0 && startsWith(Code, {"}", "while"})) {
        --OpenLoops;
        Code = Code.drop_front(2);
        continue;
      }
      if (!takeDirective(Code).empty() || mayTurnAside(Code))
        return Flow::Unknown;
      // A macro need not expand its argument.
      if (Parentheses == 0 && isTrap(Code)) {
        Passed.push_back(Code.front());
        return Flow::Traps;
      }
      const RawToken &Token = Code.consume_front();
      Parentheses +=
          int(Token.Kind == tok::l_paren) - int(Token.Kind == tok::r_paren);
      if (!Source.definitionsOf(Token.Text).empty()) {
        if (Flow Inner = throughMacro(Token.Text); Inner != Flow::GoesOn)
          return Parentheses == 0 ? Inner : Flow::Unknown;
      } else if (!startsWith(Code, {")"}) && !startsWith(Code, {","})) {
        Passed.push_back(Token);
      }
    }
    return Flow::GoesOn;
  }

  std::vector<RawToken> Passed;

private:
  static bool startsWith(ArrayRef<RawToken> Code,
                         std::initializer_list<StringRef> Texts) {
    return llvm::equal(llvm::map_range(Code.take_front(Texts.size()),
                                       std::mem_fn(&RawToken::Text)),
                       Texts);
  }

  static bool mayTurnAside(ArrayRef<RawToken> Code) {
    return llvm::is_contained({"if", "else", "for", "while", "switch", "case",
                               "default", "break", "continue", "goto", "return",
                               "?", "&&", "||", "and", "or", "["},
                              Code.front().Text);
  }

  bool isTrap(ArrayRef<RawToken> Code) const {
    for (StringRef Never : {"0", "false"})
      for (StringRef Next : {")", "&&"})
        if (startsWith(Code, {"assert", "(", Never, Next}))
          return true;
    // With no debugger attached, a breakpoint ends the kernel as well.
    if (Code.front().isAsmKeyword())
      if (std::optional<std::string> Text = assemblyIn(Code.drop_front()))
        return llvm::is_contained({"trap;", "brkpt;"}, StringRef(*Text).trim());
    StringRef Word = Code.front().Text;
    return startsWith(Code.drop_front(), {"("}) &&
           (llvm::is_contained({"__trap", "__builtin_trap", "__brkpt"}, Word) ||
            IsTrapping(Word));
  }

  Flow throughMacro(StringRef Name) {
    if (auto [Known, IsNew] = Macros.try_emplace(Name, Flow::Unknown); !IsNew)
      return Known->second;
    auto Flows = llvm::map_to_vector(
        Source.definitionsOf(Name),
        [&](ArrayRef<RawToken> Body) { return through(Body); });
    return Macros[Name] = llvm::all_equal(Flows) ? Flows[0] : Flow::Unknown;
  }

  const UserSource &Source;
  TrappingCall IsTrapping;
  llvm::DenseMap<StringRef, Flow> Macros;
};

} // namespace

std::optional<std::vector<RawToken>> wayToTrap(ArrayRef<RawToken> Code,
                                               const UserSource &Source,
                                               TrappingCall Traps) {
  TrapFinder Finder(Source, Traps);
  if (Finder.through(Code) != Flow::Traps)
    return std::nullopt;
  return std::move(Finder.Passed);
}

std::vector<RawToken> seenPartOf(ArrayRef<RawToken> Body,
                                 ArrayRef<ArrayRef<RawToken>> Unseen) {
  llvm::BitVector Hidden(Body.size());
  for (ArrayRef<RawToken> Code : Unseen)
    if (!std::less()(Code.begin(), Body.begin()) &&
        !std::less()(Body.end(), Code.end()))
      Hidden.set(Code.begin() - Body.begin(), Code.end() - Body.begin());
  std::vector<RawToken> Seen;
  for (ArrayRef<RawToken> Rest = Body.drop_front().drop_back(); !Rest.empty();)
    if (takeDirective(Rest).empty())
      if (const RawToken &Token = Rest.consume_front();
          !Token.Text.empty() && !Hidden[&Token - Body.begin()])
        Seen.push_back(Token);
  return Seen;
}

std::vector<ArrayRef<RawToken>> statementsOf(ArrayRef<RawToken> Body) {
  std::vector<ArrayRef<RawToken>> Statements;
  const RawToken *Start = Body.begin();
  int Braces = 0, Parentheses = 0;
  for (const RawToken &Token : Body) {
    Braces += int(Token.Kind == tok::l_brace) - int(Token.Kind == tok::r_brace);
    Parentheses +=
        int(Token.Kind == tok::l_paren) - int(Token.Kind == tok::r_paren);
    // A brace may also end a value, in the middle of a statement.
    bool EndsBlock = Token.Kind == tok::r_brace && &Token != &Body.back() &&
                     (&Token + 1)->isWord();
    if (Braces == 0 && Parentheses == 0 &&
        (Token.Kind == tok::semi || EndsBlock))
      Statements.emplace_back(std::exchange(Start, &Token + 1), &Token + 1);
  }
  return Statements;
}

} // namespace synclint
