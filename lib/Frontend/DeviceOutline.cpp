//===- DeviceOutline.cpp - Which code could change a verdict --------------===//

#include "Frontend/DeviceOutline.h"
#include "Frontend/Traps.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace synclint {

DeviceOutline::DeviceOutline(ASTContext &Context, ArrayRef<WrittenDecl> Written,
                             const UserSource &Source,
                             ArrayRef<ArrayRef<RawToken>> Uncompiled,
                             const Options &Opts)
    : Sources(Context.getSourceManager()),
      Precompiled(Context.getExternalSource()), Source(Source), Opts(Opts),
      InUse(Written, Precompiled, Source) {
  std::vector<const FunctionDecl *> Roots;
  for (const WrittenDecl &Each : Written)
    if (Each.isFunction())
      add(Each, Roots);
  followCalls(Roots);
  followNames(Uncompiled);
  propagate();
}

/// The roots are the kernels that are compiled and the main file's functions.
/// The rest of a header is left to when it is checked alone.
void DeviceOutline::add(const WrittenDecl &Written,
                        std::vector<const FunctionDecl *> &Roots) {
  ArrayRef<RawToken> Tokens = Source.tokensOf(Written.Range);
  if (Tokens.empty())
    return;
  // The functions that one macro writes share their tokens, and so an entry.
  Function *&Entry = ByEnd[&Tokens.back()];
  if (!Entry)
    Entry = &Functions.emplace_back(Function{&Written, Tokens});
  if (!Written.Name.empty())
    ByName[Written.Name].push_back(Entry);
  if (Written.What != WrittenDecl::EntryFunction)
    return;

  const FunctionDecl *F = &load(Written);
  bool IsKernel = F->hasAttr<CUDAGlobalAttr>();
  bool IsInMainFile = Sources.isInMainFile(F->getLocation());
  if (!IsKernel && !(IsInMainFile && F->hasAttr<CUDADeviceAttr>()))
    return;
  if (IsInMainFile || !F->isTemplated())
    Roots.push_back(F);
  if (const FunctionTemplateDecl *Template = F->getDescribedFunctionTemplate())
    llvm::append_range(Roots, Template->specializations());
}

DeviceOutline::Function *
DeviceOutline::functionAt(const RawToken &Place) const {
  auto Found = ByEnd.lower_bound(&Place);
  if (Found == ByEnd.end() ||
      std::less()(&Place, Found->second->Tokens.begin()))
    return nullptr;
  return Found->second;
}

/// Null if \p Code is outside functions, or has a whole one in it.
DeviceOutline::Function *
DeviceOutline::functionAround(ArrayRef<RawToken> Code) const {
  Function *F = functionAt(Code.front());
  return F && (F->Tokens.begin() < Code.begin() || Code.end() < F->Tokens.end())
             ? F
             : nullptr;
}

DeviceOutline::Function *
DeviceOutline::functionOf(const FunctionDecl &F) const {
  ArrayRef<RawToken> Brace = Source.tokensOf(F.getBody()->getBeginLoc());
  return Brace.empty() ? nullptr : functionAt(Brace.front());
}

void DeviceOutline::followCalls(ArrayRef<const FunctionDecl *> Roots) {
  // A function, and the user's function that leads to it.
  std::vector<std::pair<const FunctionDecl *, Function *>> Pending;
  for (const FunctionDecl *Root : Roots)
    Pending.emplace_back(Root, nullptr);
  llvm::DenseSet<const FunctionDecl *> Seen;
  while (!Pending.empty()) {
    auto [F, Caller] = Pending.back();
    Pending.pop_back();
    // Another architecture may pick what is only listed in a table here.
    if (F && !F->hasBody() && F->instantiationIsPending() &&
        Source.fileAt(F->getLocation()))
      F = F->getTemplateInstantiationPattern();
    if (!F || !F->getBody(F))
      continue;
    Function *Written = functionOf(*F);
    if (Written) {
      // A device lambda in a host function makes that count as device code.
      Reached.insert(Written);
      Written->IsCompiled |= !F->isDependentContext();
      if (Caller)
        Caller->Callees.insert(Written);
    }
    if (!Seen.insert(F).second)
      continue;

    Function *Owner = Written ? Written : Caller;
    SmallVector<const Stmt *, 32> Code = {F->getBody()};
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F)) {
      Pending.emplace_back(Constructor->getParent()->getDestructor(), Caller);
      for (const CXXCtorInitializer *Init : Constructor->inits())
        Code.push_back(Init->getInit());
    }
    while (!Code.empty()) {
      const Stmt *S = Code.pop_back_val();
      if (!S)
        continue;
      if (const auto *Reference = dyn_cast<DeclRefExpr>(S)) {
        Pending.emplace_back(dyn_cast<FunctionDecl>(Reference->getDecl()),
                             Owner);
        if (const auto *Constant = dyn_cast<VarDecl>(Reference->getDecl());
            Owner && Constant && Constant->hasGlobalStorage() &&
            Source.fileAt(Constant->getLocation()) &&
            Owner->Constants.insert(Constant).second)
          Code.push_back(Constant->getAnyInitializer());
      } else if (const auto *Member = dyn_cast<MemberExpr>(S))
        Pending.emplace_back(dyn_cast<FunctionDecl>(Member->getMemberDecl()),
                             Owner);
      else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S))
        Pending.emplace_back(Construct->getConstructor(), Owner);
      llvm::append_range(Code, S->children());
    }
  }
}

/// Adds the calls that the AST does not have: those in other architectures'
/// code and in templates that were not instantiated.
void DeviceOutline::followNames(ArrayRef<ArrayRef<RawToken>> Uncompiled) {
  llvm::DenseMap<Function *, SmallVector<ArrayRef<RawToken>>> Unseen;
  for (ArrayRef<RawToken> Code : Uncompiled) {
    if (Function *Owner = functionAround(Code)) {
      Unseen[Owner].push_back(Code);
      continue;
    }
    const Traits Has = traitsOf(Code);
    if (!InUse.isInPattern(Code.front()))
      NamedElsewhere.insert_range(Has.Words);
    if (Has.Syncs)
      SyncingNames.insert_range(declaredNames(Code));
  }
  for (size_t I = 0; I < Reached.size(); ++I) {
    Function *F = Reached[I];
    F->Own = traitsOf(F->Tokens);
    if (!F->IsCompiled)
      Unseen[F] = {F->Tokens};
    for (ArrayRef<RawToken> Code : Unseen[F])
      for (StringRef Word : traitsOf(Code).Words)
        for (Function *Callee : ByName.lookup(Word))
          if (load(*Callee->Written).hasAttr<CUDADeviceAttr>() &&
              !isInIdleClass(Callee->Tokens.back(), F->Own.Words)) {
            F->Callees.insert(Callee);
            Reached.insert(Callee);
          }
  }
}

/// Whether \p Place is in a class template that has no instance, and can get
/// none from code with these \p Words or on another architecture.
bool DeviceOutline::isInIdleClass(
    const RawToken &Place, const llvm::DenseSet<StringRef> &Words) const {
  const std::optional<StringRef> Class = InUse.idlePatternAround(Place);
  return Class && !Words.contains(*Class) && !NamedElsewhere.contains(*Class);
}

void DeviceOutline::propagate() {
  llvm::DenseMap<Function *, SmallVector<Function *>> Callers;
  std::vector<Function *> Pending;
  for (Function *F : Reached) {
    for (Function *Callee : F->Callees) {
      Callers[Callee].push_back(F);
      Callee->IsCalled = true;
    }
    if (F->Own.Syncs || llvm::any_of(F->Own.Words, [&](StringRef Word) {
          return SyncingNames.contains(Word);
        }))
      Pending.push_back(F);
  }
  std::vector<Function *> Feeding;
  while (!Pending.empty()) {
    Function *F = Pending.back();
    Pending.pop_back();
    if (!std::exchange(F->MaySync, true)) {
      Feeding.push_back(F);
      llvm::append_range(Pending, Callers[F]);
    }
  }
  // The instances of one template are written in the same place.
  llvm::DenseSet<SourceLocation> Written;
  while (!Feeding.empty()) {
    Function *F = Feeding.back();
    Feeding.pop_back();
    if (!std::exchange(F->Feeds, true)) {
      FeedingWords.insert_range(F->Own.Words);
      for (const VarDecl *Constant : F->Constants)
        if (Written.insert(Constant->getLocation()).second)
          FeedingWords.insert_range(
              traitsOf(Source.tokensOf(Constant->getSourceRange())).Words);
      llvm::append_range(Feeding, F->Callees);
    }
  }
}

bool DeviceOutline::callsSync(const Traits &Code) const {
  return Code.Syncs || llvm::any_of(Code.Words, [&](StringRef Word) {
           return SyncingNames.contains(Word) ||
                  llvm::any_of(ByName.lookup(Word),
                               [](const Function *F) { return F->MaySync; });
         });
}

bool DeviceOutline::isDeadEnd(ArrayRef<RawToken> Code) const {
  auto NeverReturns = [&](StringRef Name) {
    auto Named = ByName.find(Name);
    return Named != ByName.end() &&
           llvm::all_of(Named->second, [&](const Function *F) {
             return load(*F->Written).isNoReturn();
           });
  };
  if (Code.empty() || !functionAround(Code))
    return false;
  auto Way = wayToTrap(Code, Source, NeverReturns);
  return Way && !callsSync(traitsOf(*Way));
}

bool DeviceOutline::alwaysTraps(
    const Function &F, ArrayRef<ArrayRef<RawToken>> Unseen,
    llvm::DenseMap<const Function *, bool> &Known) const {
  if (auto [Answer, IsNew] = Known.try_emplace(&F, false); !IsNew)
    return Answer->second;
  ArrayRef<RawToken> Body =
      Source.tokensOf(load(*F.Written).getBody()->getSourceRange());
  // Where the function itself is left out, another may stand in for it.
  if (Body.size() < 2 || Body.front().Kind != tok::l_brace ||
      llvm::any_of(Unseen, [&](ArrayRef<RawToken> Code) {
        return !std::less()(&Body.back(), Code.begin()) &&
               std::less()(&Body.back(), Code.end());
      }))
    return false;

  auto CallTraps = [&](StringRef Name) {
    auto Named =
        llvm::make_filter_range(F.Callees, [&](const Function *Callee) {
          return Callee->Written->Name == Name;
        });
    return !Named.empty() && llvm::all_of(Named, [&](const Function *Callee) {
      return load(*Callee->Written).isNoReturn() ||
             alwaysTraps(*Callee, Unseen, Known);
    });
  };
  const std::vector<RawToken> Seen = seenPartOf(Body, Unseen);
  for (ArrayRef<RawToken> Statement : statementsOf(Seen)) {
    if (wayToTrap(Statement, Source, CallTraps))
      return Known[&F] = true;
    if (const Traits Has = traitsOf(Statement);
        Has.Words.contains("return") || Has.Words.contains("goto"))
      break;
  }
  return false;
}

bool DeviceOutline::allKernelsTrap(ArrayRef<ArrayRef<RawToken>> Unseen) const {
  llvm::DenseMap<const Function *, bool> Known;
  return llvm::all_of(Reached, [&](const Function *F) {
    return !F->Own.Exits &&
           ((F->IsCalled && !load(*F->Written).hasAttr<CUDAGlobalAttr>()) ||
            !F->MaySync || alwaysTraps(*F, Unseen, Known));
  });
}

bool DeviceOutline::mayAddKernel(const UserFile &File,
                                 ArrayRef<RawToken> Code) const {
  if (includesUserHeader(Code))
    return true;
  if (functionAround(Code))
    return false;
  const Traits Has = traitsOf(Code);
  return Has.Words.contains("__global__") || (File.IsMain && callsSync(Has));
}

bool DeviceOutline::matters(const UserFile &File,
                            ArrayRef<RawToken> Code) const {
  if (mayAddKernel(File, Code))
    return true;
  const Function *Owner = functionAround(Code);
  if (Owner && (!Owner->Feeds || isDeadEnd(Code)))
    return false;
  if (!Owner)
    return !isInIdleClass(Code.front(), FeedingWords) &&
           llvm::any_of(declaredNames(Code), [&](StringRef Name) {
             return FeedingWords.contains(Name);
           });

  const Traits Has = traitsOf(Code);
  // Other helpers give a result that is as uniform as their arguments, however
  // they compute it.
  if (!Owner->MaySync && !load(*Owner->Written).isConstexpr())
    return Has.Varies;
  return Has.Steers || Has.Varies || callsSync(Has) ||
         llvm::any_of(Has.Words,
                      [&](StringRef Word) { return ByName.contains(Word); });
}

/// Without an overload or a specialization, its calls go to a namesake.
bool DeviceOutline::absenceMatters(const Function &F) const {
  if (!F.Feeds)
    return false;
  return F.MaySync || load(*F.Written).isConstexpr() ||
         llvm::any_of(ByName.lookup(F.Written->Name),
                      [&](const Function *Namesake) {
                        const Traits Has = traitsOf(Namesake->Tokens);
                        return Has.Varies || callsSync(Has);
                      });
}

bool DeviceOutline::absenceMatters(ArrayRef<RawToken> Code,
                                   bool IsInAST) const {
  // Without an assignment or a macro, the code after it has other values.
  if (functionAround(Code))
    return traitsOf(Code).Steers;
  if (llvm::any_of(definedMacros(Code),
                   [&](StringRef Name) { return FeedingWords.contains(Name); }))
    return true;
  if (!IsInAST) {
    const Traits Has = traitsOf(Code);
    return Has.Words.contains("constexpr") || callsSync(Has);
  }
  return InUse.overlaps(Code) ||
         std::any_of(
             ByEnd.lower_bound(Code.begin()), ByEnd.lower_bound(Code.end()),
             [&](const auto &Entry) { return absenceMatters(*Entry.second); });
}

bool DeviceOutline::valueMatters(const RawToken &Place) const {
  const Function *Owner = functionAt(Place);
  return Owner ? Owner->Feeds : !FeedingWords.empty();
}

bool DeviceOutline::warpSizeMatters() const {
  return llvm::any_of(Reached,
                      [](const Function *F) { return F->Own.SyncsWarp; }) ||
         (!FeedingWords.empty() &&
          Source.mentions({"warpSize", "WAVEFRONT_SIZE"}));
}

} // namespace synclint
