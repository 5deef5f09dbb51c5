//===- Respell.cpp - Rewrites what only nvcc can read ---------------------===//

#include "Frontend/Files/Respell.h"
#include "Frontend/Files/BufferFile.h"
#include "Support/RawTokens.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
namespace tok = clang::tok;

namespace synclint {
namespace {

class Respeller {
public:
  explicit Respeller(StringRef Text)
      : Original(Text), Output(Text), Tokens(lexRaw(Original)) {}

  std::string run() {
    for (size_t I = 0; I < Tokens.size(); ++I) {
      if (Tokens[I].Kind == tok::lesslessless ||
          (isSplit(I, tok::lessless, tok::less) && I > 0 &&
           Tokens[I - 1].Text != "operator"))
        joinChevrons(I);
      else if (Tokens[I].isAsmKeyword())
        escapeRegisters(I);
      else if (Tokens[I].Text == "pragma" && I > 0 &&
               Tokens[I - 1].Kind == tok::hash && !Tokens[I - 1].StartsLine)
        blankPragma(I);
    }
    return std::move(Output);
  }

private:
  size_t offset(size_t I) const {
    return Tokens[I].Text.data() - Original.data();
  }

  bool isSplit(size_t I, tok::TokenKind Two, tok::TokenKind One) const {
    return I + 1 < Tokens.size() && Tokens[I].Kind == Two &&
           Tokens[I + 1].Kind == One;
  }

  /// Moves the single chevron after token I up to it.
  void join(size_t I) {
    std::swap(Output[offset(I) + 2], Output[offset(I + 1)]);
  }

  void joinChevrons(size_t Open) {
    if (Tokens[Open].Kind == tok::lessless && isBlank(Open))
      join(Open);
    for (size_t I = Open; I + 2 < Tokens.size() && Tokens[I].Kind != tok::semi;
         ++I)
      if (isSplit(I, tok::greatergreater, tok::greater) &&
          Tokens[I + 2].Kind == tok::l_paren && isBlank(I))
        return join(I);
  }

  /// Whether only blanks stand between this token and the next.
  bool isBlank(size_t I) const {
    return StringRef(Original)
        .slice(offset(I) + Tokens[I].Text.size(), offset(I + 1))
        .ltrim(" \t")
        .empty();
  }

  void blankPragma(size_t Keyword) {
    // `#pragma` alone would be a parameter that is made a string.
    if (Keyword + 1 == Tokens.size() || !Tokens[Keyword + 1].isWord() ||
        Tokens[Keyword + 1].StartsLine)
      return;
    for (size_t I = offset(Keyword - 1);
         I < Output.size() && !StringRef("\r\n\\/").contains(Output[I]); ++I)
      Output[I] = ' ';
  }

  void escapeRegisters(size_t Keyword);
  void escapeIn(size_t Begin, size_t End);
  size_t findSpareCharacter(size_t Begin, size_t End) const;

  const std::string Original;
  std::string Output;
  const std::vector<RawToken> Tokens;
};

/// Whether \p Text starts with a register's name and not with an operand, which
/// is a digit after at most one letter.
bool namesRegister(StringRef Text) {
  return Text.size() > 1 && (isAlpha(Text[0]) || Text[0] == '_') &&
         !isDigit(Text[1]) && Text[1] != '[';
}

void Respeller::escapeRegisters(size_t Keyword) {
  size_t First = Keyword + 1;
  while (First < Tokens.size() && Tokens[First].isWord())
    ++First;
  size_t End = ++First;
  while (End < Tokens.size() &&
         (Tokens[End].Kind == tok::string_literal || Tokens[End].isWord()))
    ++End;
  // With no operands, `%` means nothing to Clang either.
  if (End >= Tokens.size() ||
      !is_contained({tok::colon, tok::coloncolon}, Tokens[End].Kind))
    return;
  for (size_t I = First; I < End; ++I)
    if (Tokens[I].Kind == tok::string_literal)
      escapeIn(offset(I), offset(I) + Tokens[I].Text.size());
}

/// A character of the literal that PTX can do without: a blank beside
/// punctuation, or else the last semicolon, which no model needs.
size_t Respeller::findSpareCharacter(size_t Begin, size_t End) const {
  StringRef Separators = " \t\",;{}";
  for (size_t I = Begin + 1; I + 1 < End; ++I)
    if (Output[I] == ' ' &&
        ((I > Begin + 1 && Separators.contains(Output[I - 1])) ||
         StringRef(" ,;").contains(Output[I + 1])))
      return I;
  return Output[End - 2] == ';' ? End - 2 : StringRef::npos;
}

void Respeller::escapeIn(size_t Begin, size_t End) {
  for (size_t I = Begin; I + 1 < End; ++I) {
    if (Output[I] != '%')
      continue;
    if (Output[I + 1] == '%') {
      ++I;
      continue;
    }
    if (!namesRegister(StringRef(Output).slice(I + 1, End)))
      continue;
    size_t Spare = findSpareCharacter(Begin, End);
    if (Spare == StringRef::npos)
      return;
    Output[Spare] = '%';
    auto At = Output.begin();
    if (Spare < I) {
      std::rotate(At + Spare, At + Spare + 1, At + I);
    } else {
      std::rotate(At + I, At + Spare, At + Spare + 1);
      ++I;
    }
  }
}

/// Spares nearly all files from being lexed.
bool mayNeedRespelling(StringRef Text) {
  // Unlike StringRef, it searches with memchr.
  const std::string_view View = Text;
  auto Has = [&](std::string_view Part) {
    return View.find(Part) != View.npos;
  };
  for (size_t I = View.find("#pragma"); I != View.npos;
       I = View.find("#pragma", I + 1))
    if (StringRef Before = Text.take_front(I).rtrim(" \t");
        !Before.empty() &&
        (!Before.ends_with("\n") || Before.rtrim("\r\n").ends_with("\\")))
      return true;
  if (Has("<< <") || (Has("<<<") && Has(">> >")))
    return true;
  for (size_t I = Text.find('%'); I != StringRef::npos;
       I = Text.find('%', I + 1))
    if (Text.substr(I + 1).starts_with("%"))
      ++I;
    else if (namesRegister(Text.substr(I + 1)))
      return Text.contains("asm");
  return false;
}

class RespellingFileSystem : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    if (!File)
      return File;
    ErrorOr<vfs::Status> Stat = (*File)->status();
    if (!Stat || !Stat->isRegularFile())
      return File;
    auto Buffer = (*File)->getBuffer(Path);
    if (!Buffer)
      return Buffer.getError();
    if (std::optional<std::string> Text = respell((*Buffer)->getBuffer()))
      *Buffer = MemoryBuffer::getMemBufferCopy(*Text, Path);
    return std::make_unique<BufferFile>(*Stat, std::move(*Buffer));
  }
};

} // namespace

std::optional<std::string> respell(StringRef Text) {
  if (!mayNeedRespelling(Text))
    return std::nullopt;
  std::string Respelt = Respeller(Text).run();
  if (Respelt == Text)
    return std::nullopt;
  return Respelt;
}

IntrusiveRefCntPtr<vfs::FileSystem>
respellingFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> Base) {
  return makeIntrusiveRefCnt<RespellingFileSystem>(std::move(Base));
}

} // namespace synclint
