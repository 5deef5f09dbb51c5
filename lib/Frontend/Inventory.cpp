//===- Inventory.cpp - The user's part of a parse -------------------------===//

#include "Frontend/Inventory.h"
#include "Frontend/LeadingIncludes.h"
#include "Frontend/Preludes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"

using namespace clang;

namespace synclint {

static bool isUsers(const Decl &D) {
  return D.getLocation().isValid() &&
         !D.getASTContext().getSourceManager().isInSystemHeader(
             D.getLocation());
}

bool isInUsersFile(SourceLocation Loc, const SourceManager &Sources) {
  StringRef Name = Sources.getFilename(Loc);
  return !Name.empty() && !Name.starts_with(VirtualPreludeRoot) &&
         !Name.ends_with(LeadingSuffix) && !Sources.isInSystemHeader(Loc);
}

void Inventory::noteDefinition(Decl &D) {
  if (const auto *F = dyn_cast<FunctionDecl>(&D);
      F && F->isTemplateInstantiation() && !isLambdaCallOperator(F) &&
      isUsers(D))
    Instantiations.push_back(&D);
}

void Inventory::addParsed(ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  for (unsigned I = 1; I < Sources.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
    if (!Entry.isFile() || isSystem(Entry.getFile().getFileCharacteristic()))
      continue;
    FileID Id = Sources.getFileID(
        SourceLocation::getFromRawEncoding(Entry.getOffset()));
    if (isInUsersFile(Sources.getLocForEndOfFile(Id), Sources))
      Files.push_back(Id);
  }
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile() && isUsers(*D))
      TopLevel.push_back(D);
}

// Each list is its length and then its items. Numbers are in ULEB128.

std::string Inventory::encode(ASTWriter &Writer,
                              const SourceManager &Sources) const {
  std::string Bytes;
  llvm::raw_string_ostream OS(Bytes);
  const auto Put = [&](uint64_t Number) { llvm::encodeULEB128(Number, OS); };
  Put(Files.size());
  for (FileID Id : Files)
    Put(Sources.getLocForStartOfFile(Id).getRawEncoding());
  Put(SkippedRanges.size());
  for (SourceRange Range : SkippedRanges) {
    Put(Range.getBegin().getRawEncoding());
    Put(Range.getEnd().getRawEncoding());
  }
  Put(MissingIncludes.size());
  for (const auto &[Loc, Name] : MissingIncludes) {
    Put(Loc.getRawEncoding());
    OS << Name << '\0';
  }
  Put(Details.size());
  for (const std::string &Line : Details)
    OS << Line << '\0';
  for (const std::vector<Decl *> *List : {&Instantiations, &TopLevel}) {
    Put(List->size());
    for (const Decl *D : *List)
      Put(Writer.getDeclID(D).getRawValue());
  }
  return Bytes;
}

Inventory Inventory::decode(StringRef Bytes, ASTReader &Reader) {
  serialization::ModuleFile &Header =
      Reader.getModuleManager().getPrimaryModule();
  const llvm::DataExtractor Data(Bytes, /*IsLittleEndian=*/true,
                                 /*AddressSize=*/8);
  uint64_t Offset = 0;
  const auto Take = [&] { return Data.getULEB128(&Offset); };
  const auto TakeLocation = [&] {
    return Reader.TranslateSourceLocation(
        Header, SourceLocation::getFromRawEncoding(Take()));
  };

  Inventory Read;
  Read.Files.resize(Take());
  for (FileID &Id : Read.Files)
    Id = Reader.getSourceManager().getFileID(TakeLocation());
  Read.SkippedRanges.resize(Take());
  for (SourceRange &Range : Read.SkippedRanges)
    Range = {TakeLocation(), TakeLocation()};
  Read.MissingIncludes.resize(Take());
  for (ParseLog::MissingInclude &Include : Read.MissingIncludes)
    Include = {TakeLocation(), Data.getCStrRef(&Offset).str()};
  Read.Details.resize(Take());
  for (std::string &Line : Read.Details)
    Line = Data.getCStrRef(&Offset);
  for (std::vector<Decl *> *List : {&Read.Instantiations, &Read.TopLevel}) {
    List->resize(Take());
    for (Decl *&D : *List)
      D = Reader.GetLocalDecl(Header, LocalDeclID::get(Reader, Header, Take()));
  }
  return Read;
}

} // namespace synclint
