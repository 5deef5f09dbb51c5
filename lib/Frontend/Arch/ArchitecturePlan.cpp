//===- ArchitecturePlan.cpp - Which architectures to parse for ------------===//

#include "Frontend/Arch/ArchitecturePlan.h"

using namespace llvm;

namespace synclint {

/// A fault can need two lines in forms that no one of the chosen architectures
/// has together. So the other classes are parsed too, while the tokens of all
/// the parses stay below this number.
constexpr size_t TokenBudget = 100'000;

namespace {

struct Candidate {
  ArchitectureClass Members;
  TokenDigest Tokens;
};

} // namespace

/// False only if preprocessing for another architecture must give the same.
static bool mayVary(const UserSource &Source) {
  if (!all_of(Source.regions(),
              std::mem_fn(&ConditionalRegion::IsIncludeGuard)))
    return true;
  UserSource::NameSet Words;
  for (const UserFile &File : Source.files())
    for (const RawToken &Token : File.Tokens)
      if (Token.isWord())
        Words.insert(Token.Text);
  Source.addExpansions(Words);
  return any_of(Words, [&](StringRef Word) {
    return isArchitectureMacro(Word) || Source.isDefinedByLibrary(Word);
  });
}

/// Takes the first, then whichever shows the most that is new, and so on.
static SmallVector<ArchitectureClass>
chooseGuesses(std::vector<Candidate> Left) {
  SmallVector<ArchitectureClass> Chosen;
  DenseSet<uint64_t> Seen;
  size_t Tokens = 0;
  auto Gain = [&](const Candidate &Each) {
    return count_if(Each.Tokens.Lines,
                    [&](uint64_t Line) { return !Seen.contains(Line); });
  };
  for (auto Next = Left.begin(); Next != Left.end();
       Next = max_element(Left, [&](const Candidate &A, const Candidate &B) {
         return Gain(A) < Gain(B);
       })) {
    Tokens += Next->Tokens.TokenCount;
    if (Gain(*Next) == 0 && Tokens > TokenBudget)
      break;
    Seen.insert_range(Next->Tokens.Lines);
    // The others are no more than guesses, so the report does not name them.
    Chosen.push_back({Next->Members.front()});
    Left.erase(Next);
  }
  return Chosen;
}

Expected<SmallVector<ArchitectureClass>>
planArchitectures(const DeviceCommand &Command, const UserSource &Source,
                  ArchitectureScan Scan) {
  ArchitectureClass Names = Command.Flags.Architectures;
  const bool IsGuessing = Names.empty();
  if (IsGuessing)
    for (StringRef Name : usualArchitectures(Command.Language))
      Names.push_back(Name.str());

  const bool MustScan = Names.size() > 1 && (!IsGuessing || mayVary(Source));
  std::vector<Candidate> Classes;
  TokenDigest Latest;
  for (const std::string &Name : Names) {
    if (MustScan && Latest.MayVary)
      if (Error E = Scan(Name).moveInto(Latest))
        return E;
    TokenDigest Tokens = Latest;
    // The analysis reads these without the help of a token.
    Tokens.Lines.push_back(warpSize(Name, Command.Flags.ClangFlags));
    Tokens.Lines.push_back(Command.isLockstep(Name));
    auto Alike = find_if(Classes, [&](const Candidate &Each) {
      return Each.Tokens.Lines == Tokens.Lines;
    });
    if (Alike == Classes.end())
      Classes.push_back({{Name}, std::move(Tokens)});
    else
      Alike->Members.push_back(Name);
  }

  if (!IsGuessing)
    return to_vector_of<ArchitectureClass>(
        map_range(Classes, std::mem_fn(&Candidate::Members)));
  auto IsRefused = [](const Candidate &Each) { return Each.Tokens.IsRefused; };
  if (all_of(Classes, IsRefused))
    Classes.resize(1);
  else
    erase_if(Classes, IsRefused);
  return chooseGuesses(std::move(Classes));
}

} // namespace synclint
