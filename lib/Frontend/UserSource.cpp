//===- UserSource.cpp - The user's files as they are written --------------===//

#include "Frontend/UserSource.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace synclint {

ArrayRef<RawToken> UserFile::between(unsigned First, unsigned Last) const {
  auto Begin = llvm::partition_point(
      Tokens, [&](const RawToken &T) { return offsetOf(T) < First; });
  auto End = std::partition_point(Begin, Tokens.end(), [&](const RawToken &T) {
    return offsetOf(T) <= Last;
  });
  return ArrayRef(Tokens).slice(Begin - Tokens.begin(), End - Begin);
}

UserSource::UserSource(const SourceManager &Sources, ArrayRef<FileID> Ids)
    : Sources(Sources) {
  for (FileID Id : Ids) {
    UserFile &File = Files[Id];
    File.Name = Sources.getFileEntryRefForID(Id)->getName();
    File.Id = Id;
    File.Text = Sources.getBufferData(Id);
    File.IsMain = Id == Sources.getMainFileID();
    auto [Includer, Offset] =
        Sources.getDecomposedExpansionLoc(Sources.getIncludeLoc(Id));
    if (auto Found = Files.find(Includer); Found != Files.end())
      Found->second.Included.emplace(Offset, &File);
    else
      Roots.push_back(&File);
  }
  // The main file is entered first, and read after the forced headers.
  if (auto Main = llvm::find_if(Roots, std::mem_fn(&UserFile::IsMain));
      Main != Roots.end())
    std::rotate(Main, Main + 1, Roots.end());
}

bool UserSource::mentions(ArrayRef<StringRef> Texts) const {
  return llvm::any_of(llvm::make_second_range(Files),
                      [&](const UserFile &File) {
                        return llvm::any_of(Texts, [&](StringRef Text) {
                          return File.Text.contains(Text);
                        });
                      });
}

void UserSource::lex(const Preprocessor &PP) {
  for (UserFile &File : llvm::make_second_range(Files))
    File.Tokens = lexRaw(File.Text);
  Predefines = lexRaw(PP.getPredefines());
  findMacros();
}

void UserSource::discard(ArrayRef<Stretch> Stretches) {
  for (const auto &[In, Code] : Stretches)
    for (RawToken &Token :
         MutableArrayRef(Files.at(In->Id).Tokens)
             .slice(Code.begin() - In->Tokens.data(), Code.size()))
      Token = {Token.Text.take_front(0), tok::unknown, Token.StartsLine};
  findMacros();
}

void UserSource::findMacros() {
  Macros.clear();
  std::vector<ArrayRef<RawToken>> Texts = {Predefines};
  for (const UserFile &File : llvm::make_second_range(Files))
    Texts.emplace_back(File.Tokens);
  for (ArrayRef<RawToken> Rest : Texts) {
    while (!Rest.empty()) {
      ArrayRef<RawToken> Directive = takeDirective(Rest);
      if (Directive.empty())
        Rest.consume_front();
      else if (Directive.size() > 1 && Directive[0].Text == "define")
        Macros[Directive[1].Text].push_back(Directive.drop_front(2));
    }
  }
}

const UserFile *UserSource::file(FileID Id) const {
  auto Found = Files.find(Id);
  return Found == Files.end() ? nullptr : &Found->second;
}

const UserFile *UserSource::fileAt(SourceLocation Loc) const {
  return file(Sources.getFileID(Sources.getExpansionLoc(Loc)));
}

ArrayRef<RawToken> UserSource::tokensOf(SourceRange Range) const {
  CharSourceRange Written = Sources.getExpansionRange(Range);
  auto [Id, First] = Sources.getDecomposedLoc(Written.getBegin());
  auto [LastId, Last] = Sources.getDecomposedLoc(Written.getEnd());
  const UserFile *File = file(Id);
  return File && Id == LastId ? File->between(First, Last)
                              : ArrayRef<RawToken>();
}

ArrayRef<ArrayRef<RawToken>> UserSource::definitionsOf(StringRef Macro) const {
  auto Found = Macros.find(Macro);
  if (Found == Macros.end())
    return {};
  return Found->second;
}

} // namespace synclint
