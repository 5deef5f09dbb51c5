//===- SelectiveParsing.cpp - Work that cannot change a verdict -----------===//

#include "Frontend/Parse/SelectiveParsing.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace clang;

namespace synclint {
namespace {

bool isInLibrary(const Decl &D) {
  return D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

bool runsOnDevice(const FunctionDecl &F) {
  return F.hasAttr<CUDADeviceAttr>() || F.hasAttr<CUDAGlobalAttr>();
}

/// Finds the user's templates and device code in template arguments. They are
/// the only way for a library's template to instantiate or run the user's code.
class UserCodeFinder {
public:
  bool inContextOf(const Decl &D) {
    auto [Known, IsNew] = Answers.try_emplace(&D, false);
    if (!IsNew)
      return Known->second;
    const auto *Parent = cast<Decl>(D.getDeclContext());
    bool Found = isInLibrary(D) ? in(argumentsOf(D)) ||
                                      (isa<TagDecl, FunctionDecl>(Parent) &&
                                       inContextOf(*Parent))
                                : inUsers(D);
    return Answers[&D] = Found;
  }

private:
  /// A plain class was compiled whole where it was defined, so it matters only
  /// if a kernel can call it.
  bool inUsers(const Decl &D) {
    const auto *Class = dyn_cast<CXXRecordDecl>(&D);
    if (!Class || isa<ClassTemplateSpecializationDecl>(Class) ||
        Class->getInstantiatedFromMemberClass())
      return true;
    if (!(Class = Class->getDefinition()))
      return false;
    return llvm::any_of(Class->bases(),
                        [&](const CXXBaseSpecifier &Base) {
                          return in(*Base.getType());
                        }) ||
           llvm::any_of(Class->decls(), [&](const Decl *Member) {
             const auto *Field = dyn_cast<FieldDecl>(Member);
             if (const auto *Method = dyn_cast<CXXMethodDecl>(Member))
               return Method->isUserProvided() && runsOnDevice(*Method);
             return Field ? in(*Field->getType())
                          : isa<FunctionTemplateDecl>(Member);
           });
  }

  static ArrayRef<TemplateArgument> argumentsOf(const Decl &D) {
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
      return Class->getTemplateArgs().asArray();
    if (const auto *F = dyn_cast<FunctionDecl>(&D))
      if (const TemplateArgumentList *List = F->getTemplateSpecializationArgs())
        return List->asArray();
    return {};
  }

  bool in(ArrayRef<TemplateArgument> Arguments) {
    return llvm::any_of(Arguments, [&](const TemplateArgument &Argument) {
      switch (Argument.getKind()) {
      case TemplateArgument::Type:
        return in(*Argument.getAsType());
      case TemplateArgument::Pack:
        return in(Argument.getPackAsArray());
      case TemplateArgument::Integral:
      case TemplateArgument::NullPtr:
        return false;
      default:
        return true;
      }
    });
  }

  bool in(const Type &T) {
    if (const CXXRecordDecl *Class = T.getAsCXXRecordDecl())
      return inContextOf(*Class);
    if (T.isArrayType())
      return in(*T.getBaseElementTypeUnsafe());
    QualType Pointee = T.getPointeeType();
    return !Pointee.isNull() && in(*Pointee);
  }

  llvm::DenseMap<const Decl *, bool> Answers;
};

bool needsBody(const FunctionDecl &F, UserCodeFinder &UserCode) {
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  if (!Pattern || !isInLibrary(*Pattern))
    return true;
  // A library's kernel is checked only for the user's code that it runs.
  return F.hasAttr<CUDADeviceAttr>() || UserCode.inContextOf(F);
}

} // namespace

bool isEnabled(Shortcut Which) {
  static constexpr llvm::StringLiteral Names[] = {
      "skipped-bodies", "selective-instantiation", "libraries-read-ahead",
      "architecture-taint"};
  static const std::string Off =
      llvm::sys::Process::GetEnv("SYNCLINT_WITHOUT").value_or("");
  return !StringRef(Off).contains(Names[llvm::to_underlying(Which)]);
}

bool canSkipBody(const Decl &Function, StringRef ToolkitHeaders) {
  const FunctionDecl *F = Function.getAsFunction();
  if (!F || F->isTemplated() || !isInLibrary(*F))
    return false;
  if (!runsOnDevice(*F))
    return isEnabled(Shortcut::SkippedBodies);
  // No shortcut: these files define arithmetic and intrinsics in PTX. What they
  // mean is in the models, or else they are pure.
  const SourceManager &Sources = F->getASTContext().getSourceManager();
  StringRef File =
      Sources.getFilename(Sources.getExpansionLoc(F->getLocation()));
  if (ToolkitHeaders.empty() || !File.consume_front(ToolkitHeaders) ||
      !File.ends_with(".hpp"))
    return false;
  File.consume_front("/crt");
  return llvm::sys::path::parent_path(File) == "/" &&
         File != "/vector_functions.hpp";
}

void instantiateWhatMatters(Sema &S) {
  std::deque<Sema::PendingImplicitInstantiation> &Pending =
      S.PendingInstantiations;
  if (ExternalSemaSource *Precompiled = S.getExternalSource()) {
    SmallVector<Sema::PendingImplicitInstantiation> Earlier;
    Precompiled->ReadPendingInstantiations(Earlier);
    Pending.insert(Pending.begin(), Earlier.begin(), Earlier.end());
  }

  UserCodeFinder UserCode;
  llvm::DenseSet<const Decl *> Tried;
  std::deque<Sema::PendingImplicitInstantiation> Undefined;
  while (S.DefineUsedVTables() || !Pending.empty()) {
    if (Pending.empty())
      continue;
    auto [Next, Where] = Pending.front();
    Pending.pop_front();
    // What has no definition is put back, to be tried at the end of the file.
    if (!Tried.insert(Next).second)
      continue;
    if (auto *F = dyn_cast<FunctionDecl>(Next)) {
      if (isEnabled(Shortcut::SelectiveInstantiation) &&
          !needsBody(*F, UserCode))
        continue;
      S.InstantiateFunctionDefinition(Where, F, /*Recursive=*/false,
                                      /*DefinitionRequired=*/false,
                                      /*AtEndOfTU=*/true);
      if (!F->isDefined())
        Undefined.emplace_back(Next, Where);
    } else if (auto *Variable = cast<VarDecl>(Next); !Next->isInvalidDecl()) {
      S.InstantiateVariableDefinition(Where, Variable, /*Recursive=*/false,
                                      /*DefinitionRequired=*/false,
                                      /*AtEndOfTU=*/true);
      if (!Variable->getDefinition())
        Undefined.emplace_back(Next, Where);
    }
  }
  Pending = std::move(Undefined);
}

} // namespace synclint
