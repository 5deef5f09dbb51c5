//===- Listing.cpp - Statements, each with its guard ----------------------===//

#include "Fix/Listing.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace synclint::fix {

std::string conjoin(const Guard &When, StringRef Last) {
  Guard All = When;
  if (!Last.empty())
    All.push_back(Last.str());
  return join(All, " && ");
}

/// Moves whole lines from one indentation to another. Blank lines, directives
/// in the first column and lines left of \p From stay where they are.
static std::string shift(StringRef Lines, StringRef From, StringRef To) {
  std::string Result;
  while (!Lines.empty()) {
    auto [Line, Rest] = Lines.split('\n');
    if (!Line.trim().empty() && !Line.starts_with('#') &&
        Line.consume_front(From))
      Result += To;
    Result += Line;
    Result += '\n';
    Lines = Rest;
  }
  return Result;
}

std::string takeBlankLines(std::string &Lines) {
  size_t End = Lines.rfind('\n', Lines.find_first_not_of(" \t\n")) + 1;
  std::string Blank = Lines.substr(0, End);
  Lines.erase(0, End);
  return Blank;
}

namespace {

class Printer {
public:
  Printer(StringRef Margin, const Style &Habits)
      : Margin(Margin), Habits(Habits) {}

  std::string print(ArrayRef<Piece> Pieces);

private:
  void printPlain(ArrayRef<Piece> Pieces, StringRef At);
  void printBody(ArrayRef<Piece> Run);
  void printRun(Listing Run, bool HasElse);
  void printElse(Listing Run, StringRef Negation);

  StringRef Margin;
  const Style &Habits;
  std::string Out;
};

} // namespace

void Printer::printPlain(ArrayRef<Piece> Pieces, StringRef At) {
  const Piece *Previous = nullptr;
  for (const auto &[Index, P] : enumerate(Pieces)) {
    StringRef To = P.Home == At.str() ? StringRef(P.Margin) : At;
    Out += shift(P.Lead, P.Margin, To);
    if (P.Code.empty()) {
      Previous = nullptr;
      continue;
    }
    bool GoesOn = P.JoinsNext && Index + 1 < Pieces.size() &&
                  Pieces[Index + 1].JoinsPrevious &&
                  Pieces[Index + 1].Lead.empty();
    auto [First, Rest] = StringRef(P.Code).split('\n');
    if (!Previous)
      Out += To;
    Out += First;
    if (!Rest.empty())
      Out += "\n" + StringRef(shift(Rest, P.Margin, To)).drop_back().str();
    Out += P.JoinsNext && !GoesOn ? StringRef(P.Trail).rtrim() : P.Trail;
    if (!GoesOn)
      Out += '\n';
    Previous = GoesOn ? &P : nullptr;
  }
}

void Printer::printBody(ArrayRef<Piece> Run) {
  Out += Habits.open(Margin) + Run.front().RunComment + "\n";
  printPlain(Run, (Margin + Habits.Indent).str());
  Out += Habits.close(Margin) + "\n";
}

void Printer::printRun(Listing Run, bool HasElse) {
  Piece &First = Run.front();
  if (all_of(Run, [](const Piece &P) { return P.Code.empty(); })) {
    printPlain(Run, Margin);
  } else if (Run.size() == 1 && First.ConditionAt && !HasElse) {
    First.Code.insert(*First.ConditionAt, conjoin(First.When) + " && ");
    printPlain(Run, Margin);
  } else {
    Out += takeBlankLines(First.Lead);
    Out += Margin.str() + Habits.header("if", conjoin(First.When));
    printBody(Run);
  }
}

void Printer::printElse(Listing Run, StringRef Negation) {
  Out.pop_back();
  Out += Habits.BraceIndent ? ("\n" + Margin + "else").str() : " else";
  Piece &First = Run.front();
  takeBlankLines(First.Lead);
  erase(First.When, Negation);
  if (Run.size() == 1 && First.IsIf && First.When.empty() &&
      First.Lead.empty() && First.RunComment.empty()) {
    Out += " " + StringRef(Printer(Margin, Habits).print(Run)).ltrim().str();
    return;
  }
  if (!First.When.empty())
    Out += " " + Habits.header("if", conjoin(First.When));
  printBody(Run);
}

static ArrayRef<Piece> firstRun(ArrayRef<Piece> Pieces) {
  size_t Size = 1;
  while (Size < Pieces.size() && !Pieces[Size - 1].EndsRun &&
         Pieces[Size].When == Pieces.front().When)
    ++Size;
  return Pieces.take_front(Size);
}

std::string Printer::print(ArrayRef<Piece> Pieces) {
  auto Take = [&] {
    ArrayRef<Piece> Run = firstRun(Pieces);
    Pieces = Pieces.drop_front(Run.size());
    return Run;
  };
  while (!Pieces.empty()) {
    ArrayRef<Piece> Run = Take();
    const Guard &When = Run.front().When;
    if (When.empty()) {
      printPlain(Run, Margin);
      continue;
    }
    std::string Negation = "!" + When.front();
    bool HasElse = When.size() == 1 && !Pieces.empty() &&
                   is_contained(Pieces.front().When, Negation) &&
                   any_of(Run, [](const Piece &P) { return !P.Code.empty(); });
    printRun(Run.vec(), HasElse);
    if (HasElse)
      printElse(Take().vec(), Negation);
  }
  return std::move(Out);
}

std::string print(ArrayRef<Piece> Pieces, StringRef Margin,
                  const Style &Habits) {
  return Printer(Margin, Habits).print(Pieces);
}

/// The comments of a barrier that gives way to its twin.
static Piece commentsOf(Piece Barrier) {
  takeBlankLines(Barrier.Lead);
  if (StringRef Trail = StringRef(Barrier.Trail).trim(); !Trail.empty())
    Barrier.Lead += Barrier.Margin + Trail.str() + "\n";
  return {Barrier.Lead, "", "", Barrier.Margin, Barrier.Home};
}

Listing pairPhases(ArrayRef<Piece> Then, ArrayRef<Piece> Else) {
  Listing Result;
  auto TakePhase = [&](ArrayRef<Piece> &Arm) {
    ArrayRef<Piece> Phase = Arm.take_while(
        [](const Piece &P) { return P.Kind == Piece::Role::Work; });
    append_range(Result, Phase);
    Arm = Arm.drop_front(Phase.size());
  };
  while (true) {
    TakePhase(Then);
    TakePhase(Else);
    if (Then.empty() || Else.empty()) {
      append_range(Result, Then.empty() ? Else : Then);
      return Result;
    }
    if (Else.front().Kind == Piece::Role::Barrier &&
        Then.front().Kind == Piece::Role::Barrier)
      Result.push_back(commentsOf(Else.consume_front()));
    Result.push_back(Then.consume_front());
  }
}

static bool hasWord(StringRef Text, StringRef Word) {
  auto IsWordAt = [&](size_t At) {
    return At < Text.size() && clang::isAsciiIdentifierContinue(Text[At]);
  };
  for (size_t At = Text.find(Word); At != StringRef::npos;
       At = Text.find(Word, At + 1))
    if (!IsWordAt(At - 1) && !IsWordAt(At + Word.size()))
      return true;
  return false;
}

bool uses(ArrayRef<Piece> Pieces, StringRef Name) {
  return any_of(Pieces, [&](const Piece &P) {
    return !P.Code.empty() &&
           (hasWord(P.Code, Name) || hasWord(conjoin(P.When), Name));
  });
}

} // namespace synclint::fix
