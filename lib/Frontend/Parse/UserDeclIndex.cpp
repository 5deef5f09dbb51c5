//===- UserDeclIndex.cpp - The user's part of a parse ---------------------===//

#include "Frontend/Parse/UserDeclIndex.h"
#include "Frontend/Files/Preludes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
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

void UserDeclIndex::noteDefinition(Decl &D) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  const auto *Class = dyn_cast<CXXRecordDecl>(&D);
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (F && F->isTemplateInstantiation() && !isLambdaCallOperator(F) &&
      (isUsers(D) || F->hasAttr<CUDAGlobalAttr>()))
    Instantiations.push_back(&D);
  if (((Class &&
        isTemplateInstantiation(Class->getTemplateSpecializationKind()) &&
        !Class->isLocalClass()) ||
       (Variable &&
        isTemplateInstantiation(Variable->getTemplateSpecializationKind()))) &&
      isUsers(D))
    OtherInstantiations.push_back(&D);
}

/// Whether \p D has a body or an initializer of its own.
static bool hasCode(const Decl &D) {
  // One that is defaulted gets its body from the first use.
  if (const auto *F = dyn_cast<FunctionDecl>(&D))
    return F->doesThisDeclarationHaveABody() && !F->isDefaulted() &&
           !F->isTemplateInstantiation();
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return Variable->hasInit();
  const auto *Field = dyn_cast<FieldDecl>(&D);
  return Field && Field->hasInClassInitializer();
}

void UserDeclIndex::add(Decl &D, bool InClass) {
  if (D.isImplicit() || isa<StaticAssertDecl, EmptyDecl, AccessSpecDecl>(D))
    return;
  if (isa<NamespaceDecl, LinkageSpecDecl>(D)) {
    for (Decl *Member : cast<DeclContext>(D).decls())
      add(*Member, InClass);
    return;
  }
  if (isa<FunctionTemplateDecl, ClassTemplateDecl>(D))
    return add(*cast<TemplateDecl>(D).getTemplatedDecl(), InClass);

  if (const auto *Friend = dyn_cast<FriendDecl>(&D);
      Friend && Friend->getFriendDecl())
    return add(*Friend->getFriendDecl(), InClass);
  const auto *Variables = dyn_cast<VarTemplateDecl>(&D);
  Decl &Defined = Variables ? *Variables->getTemplatedDecl() : D;
  if (!Defined.isTemplated()) {
    if (!InClass && (hasCode(D) || isa<CXXRecordDecl>(D)))
      Definitions.push_back(&D);
  } else if (hasCode(Defined)) {
    Definitions.push_back(&Defined);
  }
  if (isa<TagDecl>(D))
    for (Decl *Member : cast<DeclContext>(D).decls())
      add(*Member, /*InClass=*/true);
}

void UserDeclIndex::addParsed(ASTContext &Context) {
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
      add(*D, /*InClass=*/false);
}

// Each list is its length and then its items. Numbers are in ULEB128.

std::string UserDeclIndex::encode(ASTWriter &Writer,
                                  const SourceManager &Sources) const {
  std::string Bytes;
  llvm::raw_string_ostream OS(Bytes);
  const auto Put = [&](uint64_t Number) { llvm::encodeULEB128(Number, OS); };
  const auto PutRange = [&](SourceRange Range) {
    Put(Range.getBegin().getRawEncoding());
    Put(Range.getEnd().getRawEncoding());
  };
  Put(Files.size());
  for (FileID Id : Files)
    Put(Sources.getLocForStartOfFile(Id).getRawEncoding());
  Put(SkippedRanges.size());
  llvm::for_each(SkippedRanges, PutRange);
  Put(MissingIncludes.size());
  for (const auto &[Loc, Name] : MissingIncludes) {
    Put(Loc.getRawEncoding());
    OS << Name << '\0';
  }
  Put(Details.size());
  for (const std::string &Line : Details)
    OS << Line << '\0';
  const auto PutDecl = [&](const Decl *D) {
    Put(Writer.getDeclID(D).getRawValue());
  };
  for (const std::vector<Decl *> *List :
       {&Instantiations, &OtherInstantiations, &Definitions}) {
    Put(List->size());
    llvm::for_each(*List, PutDecl);
  }
  return Bytes;
}

UserDeclIndex UserDeclIndex::decode(StringRef Bytes, ASTReader &Reader) {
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
  const auto TakeDecl = [&] {
    return LazyDeclPtr(
        Reader.getGlobalDeclID(Header, LocalDeclID::get(Reader, Header, Take()))
            .getRawValue());
  };

  UserDeclIndex Read;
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
  for (std::vector<Decl *> *List :
       {&Read.Instantiations, &Read.OtherInstantiations, &Read.Definitions}) {
    List->resize(Take());
    for (Decl *&D : *List)
      D = TakeDecl().get(&Reader);
  }
  return Read;
}

} // namespace synclint
