//===- UserDeclIndex.cpp - The user's part of a parse ---------------------===//

#include "Frontend/Parse/UserDeclIndex.h"
#include "Frontend/Files/Preludes.h"
#include "Support/Serialize.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"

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

namespace {

/// An index in terms of the precompiled header's own numbers for locations and
/// declarations.
struct StoredIndex {
  using Place = SourceLocation::UIntTy;
  std::vector<Place> Files;
  std::vector<std::pair<Place, Place>> SkippedRanges;
  std::vector<std::pair<Place, std::string>> MissingIncludes;
  std::vector<std::string> Details;
  std::array<std::vector<uint64_t>, 3> Decls;
};

SYNCLINT_MEMBERS(StoredIndex, Files, SkippedRanges, MissingIncludes, Details,
                 Decls)

} // namespace

/// In the order of StoredIndex::Decls.
template <typename Index> static auto declLists(Index &Of) {
  return std::array{&Of.Instantiations, &Of.OtherInstantiations,
                    &Of.Definitions};
}

std::string UserDeclIndex::encode(ASTWriter &Writer,
                                  const SourceManager &Sources) const {
  StoredIndex Stored;
  for (FileID Id : Files)
    Stored.Files.push_back(Sources.getLocForStartOfFile(Id).getRawEncoding());
  for (SourceRange Range : SkippedRanges)
    Stored.SkippedRanges.emplace_back(Range.getBegin().getRawEncoding(),
                                      Range.getEnd().getRawEncoding());
  for (const auto &[Loc, Name] : MissingIncludes)
    Stored.MissingIncludes.emplace_back(Loc.getRawEncoding(), Name);
  Stored.Details = Details;
  for (auto [List, Ids] : llvm::zip_equal(declLists(*this), Stored.Decls))
    for (const Decl *D : *List)
      Ids.push_back(Writer.getDeclID(D).getRawValue());
  return serialize(Stored);
}

UserDeclIndex UserDeclIndex::decode(StringRef Bytes, ASTReader &Reader) {
  std::optional<StoredIndex> Stored = deserialize<StoredIndex>(Bytes);
  assert(Stored && "the entry's checksum held");
  serialization::ModuleFile &Header =
      Reader.getModuleManager().getPrimaryModule();
  const auto Locate = [&](StoredIndex::Place Raw) {
    return Reader.TranslateSourceLocation(
        Header, SourceLocation::getFromRawEncoding(Raw));
  };

  UserDeclIndex Read;
  for (StoredIndex::Place Start : Stored->Files)
    Read.Files.push_back(Reader.getSourceManager().getFileID(Locate(Start)));
  for (auto [Begin, End] : Stored->SkippedRanges)
    Read.SkippedRanges.emplace_back(Locate(Begin), Locate(End));
  for (const auto &[Raw, Name] : Stored->MissingIncludes)
    Read.MissingIncludes.push_back({Locate(Raw), Name});
  Read.Details = std::move(Stored->Details);
  for (auto [List, Ids] : llvm::zip_equal(declLists(Read), Stored->Decls))
    for (uint64_t Id : Ids)
      List->push_back(Reader.GetDecl(Reader.getGlobalDeclID(
          Header, LocalDeclID::get(Reader, Header, Id))));
  return Read;
}

} // namespace synclint
