//===- Composer.cpp - Makes pieces out of source text ---------------------===//

#include "Fix/Composer.h"
#include "Fix/Phrasing.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace synclint::fix {

std::string Composer::linesOf(Span Gap) const {
  std::string Text = Source.text(Gap);
  StringRef Lines = StringRef(Text).split('\n').second.rtrim(" \t");
  return Lines.str() + (Lines.empty() || Lines.ends_with('\n') ? "" : "\n");
}

std::string Composer::commentsIn(Span Where, StringRef Margin) const {
  std::string Lines;
  for (const RawToken &Token : Source.tokensIn(Where))
    if (Token.isComment())
      Lines += Margin.str() + Source.text(Token.Where) + "\n";
  return Lines;
}

std::string Composer::trailingComment(Span Where) const {
  return StringRef(Source.text(Where)).rtrim().str();
}

Piece Composer::statement(const Unit &Near, std::string Text) const {
  std::string Margin = Source.marginAt(Near.Code.Begin).str();
  return {"", std::move(Text), "", Margin};
}

Piece Composer::assignment(const Unit &Near, StringRef Left,
                           StringRef Right) const {
  Piece Result = statement(Near, (Left + " = ").str());
  std::string Break = "\n" + Result.Margin + std::string(Left.size() + 3, ' ');
  Result.Code +=
      llvm::join(llvm::map_range(llvm::split(Right, '\n'),
                                 [](StringRef Line) { return Line.ltrim(); }),
                 Break) +
      ";";
  return Result;
}

Piece Composer::enclose(const Unit &Near, ArrayRef<Piece> Pieces) const {
  Piece Result = statement(Near, "{\n");
  Result.Code += print(Pieces, Result.Margin + Habits.Indent, Habits) +
                 Result.Margin + "}";
  return Result;
}

Piece Composer::pieceOf(const Unit &U, ArrayRef<TextEdit> Edits) const {
  Piece Result = statement(U, Source.text(U.Code, Edits));
  Result.Lead = linesOf(U.Lead);
  Result.Trail = Source.text(U.Trail);
  Result.JoinsPrevious = U.Lead.Begin == U.Lead.End;
  Result.JoinsNext = U.Trail.End != Source.lineEnd(U.Trail.End);

  const auto *If = dyn_cast<IfStmt>(U.S);
  Result.IsIf = If && !U.HasSiblings && If->getIfLoc().isFileID();
  if (Result.IsIf && !If->getElse() && !If->isConstexpr() &&
      !If->hasInitStorage() && !If->hasVarStorage() &&
      If->getLParenLoc().isFileID() && !bindsLooserThanAnd(If->getCond()) &&
      !If->getCond()->IgnoreUnlessSpelledInSource()->getType()->isRecordType())
    Result.ConditionAt =
        Source.text({U.Code.Begin, Source.spanOf(If->getCond()).Begin}).size();
  return Result;
}

void Composer::prepend(Listing &Pieces, Listing Before) {
  if (Before.empty())
    return;
  if (!Pieces.empty()) {
    StringRef Lead = Pieces.front().Lead, Above = Lead;
    while (!Above.empty()) {
      size_t Last = Above.drop_back().rfind('\n') + 1;
      StringRef Line = Above.substr(Last).ltrim();
      if (!Line.consume_front("#") || !Line.ltrim().starts_with("pragma"))
        break;
      Above = Above.take_front(Last);
    }
    Before.front().Lead.insert(0, Above);
    Pieces.front().Lead.erase(0, Above.size());
  }
  Pieces.insert(Pieces.begin(), Before.begin(), Before.end());
}

TextEdit Composer::replaceBody(const Block &Body, ArrayRef<Piece> Pieces,
                               const Unit &Parent) const {
  if (!Body.HasBraces && Pieces.size() == 1 && Pieces.front().When.empty() &&
      Pieces.front().Lead == linesOf(Body.Units.front().Lead) &&
      !Pieces.front().IsIf)
    return {Body.Units.front().Code, Pieces.front().Code};

  std::string Outer = Source.marginAt(Parent.Code.Begin).str();
  std::string Margin = Body.Margin ? Body.Margin->str() : Outer + Habits.Indent;
  std::string Opening = Source.text(Body.Opening);
  if (Body.Opening.End != Source.lineEnd(Body.Opening.End))
    Opening = trailingComment(Body.Opening);
  std::string Text = Opening + "\n" + print(Pieces, Margin, Habits);
  if (!Body.HasBraces)
    return {Body.Inside, Habits.open(Outer) + Text + Habits.close(Outer)};
  Text += Source.startsLine(Body.Inside.End) ? Source.marginAt(Body.Inside.End)
                                             : StringRef(Outer);
  return {Body.Inside, Text};
}

void Composer::appendClosing(Listing &Pieces, const Block &Body) const {
  std::string Lines = linesOf(Body.Closing);
  if (Lines.empty())
    return;
  std::string Margin = Body.Margin.value_or("").str();
  Pieces.push_back({Lines, "", "", Margin, Margin,
                    Pieces.empty() ? Guard() : Pieces.back().When});
}

} // namespace synclint::fix
