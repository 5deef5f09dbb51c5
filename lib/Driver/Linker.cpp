//===- Linker.cpp - Joins what the files of a run know --------------------===//
//
// For each file that wants something, a Resolver walks from its kernels up to
// their callers and down to their callees, through the other files' exports. If
// it lacks an export it asks for that, and walks again once all that were asked
// for have been made. Exports and second checks are jobs like any other, so
// they run in parallel and are cached.
//
// A folder can hold many programs, which define the same names. A use is bound
// to the definition with the most similar path, and two files with `main` are
// never joined.
//
//===----------------------------------------------------------------------===//

#include "Driver/Linker.h"
#include "Report/Sources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace synclint {

/// A function that more files name has too many callers to follow.
static constexpr size_t MaxCallingFiles = 4;
/// How many files a chain of callers may cross.
static constexpr unsigned MaxCallerDepth = 3;
/// New bodies can raise new questions about launches.
static constexpr unsigned MaxRounds = 3;

namespace {

struct Unit {
  const Job *Work;
  /// Null for a host file, which is parsed only if its text has a wanted name.
  CheckedFile *Checked = nullptr;
  /// For a host file, empty until it has exported.
  Linkage Links;
  /// An empty value means that the job failed.
  std::map<ExportKind, std::optional<ExportedCode>> Exports;
  std::unique_ptr<MemoryBuffer> Text;
};

class Program {
public:
  Program(const Plan &Planned, JobRunner &Runner,
          MutableArrayRef<CheckedFile> Checked);

  /// Returns whether files were checked again, and no interrupt came.
  bool link();

  /// Null if it failed, or is only now asked for.
  const ExportedCode *exportOf(Unit &File, ExportKind Kind);
  bool canLink(const Unit &A, const Unit &B) const {
    return &A != &B && !(A.Links.HasMain && B.Links.HasMain);
  }
  /// The files that define \p Name, and that none is nearer to \p User than.
  SmallVector<Unit *> definersFor(const Unit &User, const LinkName &Name);
  /// Whether \p User may mean the function of \p Definer by \p Name.
  bool mayBind(const Unit &User, const LinkName &Name, const Unit &Definer);
  /// The host files whose text has the word.
  ArrayRef<Unit *> hostFilesNaming(StringRef Identifier);

  std::deque<Unit> Files, HostFiles;
  const bool IsShard;
  /// Whether no file outside the run is taken to call its functions.
  bool IsWhole;

private:
  /// Returns false if it was interrupted.
  bool runExports();

  JobRunner &Runner;
  StringRef Root;
  std::map<LinkName, SmallVector<Unit *, 1>> Definers;
  StringMap<SmallVector<Unit *>> Naming;
  SetVector<std::pair<Unit *, ExportKind>> Requests;
};

/// Finds the imports of one file.
class Resolver {
public:
  Resolver(Program &Run, Unit &Importer) : Run(Run), Importer(Importer) {}

  void run();
  /// Nothing if they would change no verdict.
  std::optional<Imports> imports() const;

  /// In the order in which they were found.
  SetVector<std::pair<Unit *, ExportKind>> Sources;

private:
  bool findUsers(const LinkName &Name, Unit &Definer, bool IsKernel,
                 SmallVectorImpl<Unit *> &Users);
  void addKernel(const LinkName &Name);
  void addWrapper(const LinkName &Name, Unit &Definer, bool IsCalledThere,
                  unsigned Depth);
  void addCallersIn(Unit &User, const LinkName &Name, unsigned Depth);
  void addBody(const LinkName &Name, const Unit &User);

  Program &Run;
  Unit &Importer;
  std::set<LinkName> Closed, Open;
  std::set<std::pair<const Unit *, LinkName>> Visited;
};

} // namespace

Program::Program(const Plan &Planned, JobRunner &Runner,
                 MutableArrayRef<CheckedFile> Checked)
    : IsShard(Planned.IsShard), IsWhole(Planned.IsSearch), Runner(Runner),
      Root(Planned.Root) {
  StringSet<> Read;
  for (CheckedFile &File : Checked) {
    Unit &Added = Files.emplace_back(&File.Work, &File, File.Outcome.Links);
    for (const LinkName &Name : Added.Links.Defined)
      Definers[Name].push_back(&Added);
    IsWhole |= Added.Links.HasMain;
    Read.insert_range(File.Outcome.UserFiles);
  }
  IsWhole &= !IsShard;
  for (const Job &Work : Planned.HostFiles)
    if (!Read.contains(Work.RealPath))
      HostFiles.emplace_back(&Work);
}

const ExportedCode *Program::exportOf(Unit &File, ExportKind Kind) {
  const auto Known = File.Exports.find(Kind);
  if (Known == File.Exports.end())
    Requests.insert({&File, Kind});
  return Known != File.Exports.end() && Known->second ? &*Known->second
                                                      : nullptr;
}

bool Program::runExports() {
  std::vector<Job> Jobs;
  for (const auto &[File, Kind] : Requests) {
    Job &Work = Jobs.emplace_back(*File->Work);
    Work.Depth = 0;
    Work.Signs = {.InCode = true};
    Work.Request.Given = {};
    Work.Request.Export = Kind;
  }
  std::vector<CheckedFile> Results = Runner.run(Jobs);
  if (Results.size() != Jobs.size())
    return false;
  for (auto [Request, Done] : zip_equal(Requests.takeVector(), Results)) {
    auto [File, Kind] = Request;
    File->Exports[Kind] = std::move(Done.Outcome.Exported);
    if (!File->Checked)
      File->Links = std::move(Done.Outcome.Links);
  }
  return true;
}

/// The length of the folder that holds both.
static size_t nearness(const Unit &A, const Unit &B) {
  StringRef Path = A.Work->RealPath;
  return Path.rfind('/', llvm::mismatch(Path, B.Work->RealPath).first -
                             Path.begin());
}

SmallVector<Unit *> Program::definersFor(const Unit &User,
                                         const LinkName &Name) {
  SmallVector<Unit *> Nearest;
  const auto All = Definers.find(Name);
  if (All == Definers.end())
    return Nearest;
  for (Unit *Definer : All->second) {
    if (!canLink(User, *Definer))
      continue;
    if (!Nearest.empty() &&
        nearness(User, *Definer) > nearness(User, *Nearest.front()))
      Nearest.clear();
    if (Nearest.empty() ||
        nearness(User, *Definer) == nearness(User, *Nearest.front()))
      Nearest.push_back(Definer);
  }
  return Nearest;
}

bool Program::mayBind(const Unit &User, const LinkName &Name,
                      const Unit &Definer) {
  return canLink(User, Definer) && !User.Links.Defined.contains(Name) &&
         none_of(definersFor(User, Name), [&](const Unit *Other) {
           return nearness(User, *Other) > nearness(User, Definer);
         });
}

static bool hasWord(StringRef Text, StringRef Word) {
  const auto IsPartAt = [&](size_t At) {
    return At < Text.size() && (isAlnum(Text[At]) || Text[At] == '_');
  };
  for (size_t At = 0; (At = Text.find(Word, At)) != StringRef::npos; ++At)
    if (!IsPartAt(At - 1) && !IsPartAt(At + Word.size()))
      return true;
  return false;
}

ArrayRef<Unit *> Program::hostFilesNaming(StringRef Identifier) {
  const auto [Known, IsNew] = Naming.try_emplace(Identifier);
  if (!IsNew)
    return Known->second;
  for (Unit &File : HostFiles) {
    if (!File.Text) {
      auto Buffer = MemoryBuffer::getFile(File.Work->RealPath);
      File.Text = Buffer ? std::move(*Buffer) : MemoryBuffer::getMemBuffer("");
    }
    if (hasWord(File.Text->getBuffer(), Identifier))
      Known->second.push_back(&File);
  }
  return Known->second;
}

/// Whether the text of a host file, which has the name, is worth a parse.
static bool mayUse(const Unit &File, const Unit &Definer, bool IsKernel) {
  static const Regex Main("(^|\n)(int[ \r\n]+)?main *\\("),
      Body("\\)[a-z \r\n]*\\{");
  const StringRef Text = File.Text->getBuffer();
  return (!IsKernel || Text.contains("LaunchKernel") ||
          Text.contains("LaunchCooperative")) &&
         !(Definer.Links.HasMain && Main.match(Text)) &&
         (File.Work->Kind != SourceKind::CxxHeader || Body.match(Text));
}

/// Returns false if files other than \p Users may use it too. No host file is
/// then parsed for a wrapper, as its callers will not be followed.
bool Resolver::findUsers(const LinkName &Name, Unit &Definer, bool IsKernel,
                         SmallVectorImpl<Unit *> &Users) {
  bool IsComplete = true;
  const auto Add = [&](Unit &File) {
    if (!Run.mayBind(File, Name, Definer))
      return;
    IsComplete &= !File.Links.Obscured.contains(Name.Identifier);
    if (File.Links.Undefined.contains(Name))
      Users.push_back(&File);
  };
  for_each(Run.Files, Add);

  SmallVector<Unit *> Hosts;
  for (Unit *File : Run.hostFilesNaming(Name.Identifier)) {
    if (!Run.mayBind(*File, Name, Definer))
      continue;
    // Python can call a function of C linkage, through ctypes or cffi.
    if (is_contained({SourceKind::Python, SourceKind::Notebook},
                     File->Work->Kind))
      IsComplete &= !Name.Signature.empty();
    else if (mayUse(*File, Definer, IsKernel))
      Hosts.push_back(File);
  }
  if (!IsKernel &&
      (!IsComplete || Users.size() + Hosts.size() > MaxCallingFiles))
    return false;

  for (Unit *File : Hosts) {
    IsComplete &= Run.exportOf(*File, ExportKind::Callers) != nullptr;
    Add(*File);
    // It may call an inline copy, or a declaration that lacks `extern "C"`.
    IsComplete &= File->Links.Undefined.contains(Name) ||
                  File->Work->Kind == SourceKind::CxxHeader ||
                  !Run.mayBind(*File, Name, Definer);
  }
  return IsComplete;
}

/// The addresses by which \p Code refers to \p Name.
static SmallVector<int64_t> referencesTo(const LinkName &Name,
                                         const ExportedCode &Code) {
  SmallVector<int64_t> Addresses;
  for (const auto &[Address, Entry] : Code.Functions)
    if (Entry.IsReference && Entry.Linkage.Name == Name)
      Addresses.push_back(Address);
  return Addresses;
}

static ArrayRef<ExportedUse> usesOf(int64_t Address, const ExportedCode &Code) {
  const auto Found = Code.Uses.find(Address);
  if (Found == Code.Uses.end())
    return {};
  return Found->second;
}

/// Imports the code of \p User, and goes on to what calls its uses of \p Name.
void Resolver::addCallersIn(Unit &User, const LinkName &Name, unsigned Depth) {
  const ExportedCode &Code = *Run.exportOf(User, ExportKind::Callers);
  Sources.insert({&User, ExportKind::Callers});
  SetVector<int64_t> Called(from_range, referencesTo(Name, Code));
  for (size_t Next = 0; Next < Called.size(); ++Next)
    for (const ExportedUse &U : usesOf(Called[Next], Code)) {
      if (!U.Owner || !Code.Functions.at(U.Owner).Linkage.IsCalledByName ||
          !Called.insert(U.Owner))
        continue;
      if (const FunctionLinkage &Owner = Code.Functions.at(U.Owner).Linkage;
          Owner.IsExternal)
        addWrapper(Owner.Name, User, !usesOf(U.Owner, Code).empty(), Depth + 1);
    }
}

void Resolver::addKernel(const LinkName &Name) {
  SmallVector<Unit *> Users;
  bool IsComplete = findUsers(Name, Importer, /*IsKernel=*/true, Users);
  for (Unit *User : Users)
    if (Run.exportOf(*User, ExportKind::Callers))
      addCallersIn(*User, Name, 0);
    else
      IsComplete = false;
  if (IsComplete && !Run.IsShard && !Users.empty())
    Closed.insert(Name);
}

void Resolver::addWrapper(const LinkName &Name, Unit &Definer,
                          bool IsCalledThere, unsigned Depth) {
  if (!Run.IsWhole || !Visited.emplace(&Definer, Name).second)
    return;
  SmallVector<Unit *> Users;
  bool IsComplete = Depth < MaxCallerDepth &&
                    findUsers(Name, Definer, /*IsKernel=*/false, Users);
  if (Users.empty() && !IsCalledThere)
    return;
  erase(Users, &Importer);
  // All the exports are asked for at once.
  for (Unit *User : IsComplete ? ArrayRef(Users) : ArrayRef<Unit *>()) {
    const ExportedCode *Code = Run.exportOf(*User, ExportKind::Callers);
    IsComplete &=
        Code && all_of(referencesTo(Name, *Code), [&](int64_t Used) {
          return all_of(usesOf(Used, *Code), std::mem_fn(&ExportedUse::IsCall));
        });
  }
  (IsComplete ? Closed : Open).insert(Name);
  if (IsComplete)
    for (Unit *User : Users)
      addCallersIn(*User, Name, Depth);
}

void Resolver::addBody(const LinkName &Name, const Unit &User) {
  // A file may be compiled in several ways, but two files leave a doubt.
  const SmallVector<Unit *> Definers = Run.definersFor(User, Name);
  if (Definers.empty() || Definers.front() == &Importer ||
      Definers.front()->Work->RealPath != Definers.back()->Work->RealPath)
    return;
  Unit &Definer = *Definers.front();
  const ExportedCode *Code = Run.exportOf(Definer, ExportKind::Bodies);
  if (!Code || !Sources.insert({&Definer, ExportKind::Bodies}))
    return;
  for (const ExportedFunction &Entry : make_second_range(Code->Functions))
    if (Entry.IsReference)
      addBody(Entry.Linkage.Name, Definer);
}

void Resolver::run() {
  const Linkage &Links = Importer.Links;
  for (const LinkName &Name : Links.WantedBodies)
    addBody(Name, Importer);
  for (const LinkName &Name : Links.WantedKernels)
    addKernel(Name);
  for (const LinkName &Name : Links.WantedWrappers)
    addWrapper(Name, Importer, Links.CalledWrappers.contains(Name), 0);
  // Each copy of an inline function has the same name.
  for (const LinkName &Name : Open)
    Closed.erase(Name);
}

std::optional<Imports> Resolver::imports() const {
  Imports Found{.Closed = Closed};
  for (const auto &[File, Kind] : Sources)
    Found.Code.push_back(*File->Exports.at(Kind));

  const Imports &Before = Importer.Work->Request.Given;
  const Linkage &Links = Importer.Links;
  if (Found.Code == Before.Code &&
      Closed == Before.Closed.value_or(Links.HasMain ? Links.CalledWrappers
                                                     : std::set<LinkName>()))
    return std::nullopt;
  return Found;
}

bool Program::link() {
  std::vector<Resolver> Resolved;
  do {
    if (!Requests.empty() && !runExports())
      return false;
    Resolved.clear();
    for (Unit &File : Files)
      Resolved.emplace_back(*this, File).run();
  } while (!Requests.empty());

  std::vector<Job> Jobs;
  std::vector<size_t> Indices;
  for (auto [Index, Each] : enumerate(Resolved))
    if (std::optional<Imports> Found = Each.imports()) {
      Files[Index].Checked->Work.Request.Given = std::move(*Found);
      Jobs.emplace_back(*Files[Index].Work).Depth = 0;
      Indices.push_back(Index);
    }
  if (Jobs.empty())
    return false;

  std::vector<CheckedFile> Results = Runner.run(Jobs);
  if (Results.size() != Jobs.size())
    return false;
  for (auto [Index, Again] : zip_equal(Indices, Results)) {
    JobResult &Outcome = Files[Index].Checked->Outcome;
    Outcome = std::move(Again.Outcome);
    for (const Unit *Source : make_first_range(Resolved[Index].Sources))
      Outcome.Details.push_back("joined with " +
                                relativeTo(Source->Work->RealPath, Root).str());
    // What was wanted stays wanted, even though the file now has it.
    for (auto Wanted : {&Linkage::WantedKernels, &Linkage::WantedWrappers,
                        &Linkage::CalledWrappers, &Linkage::WantedBodies})
      (Files[Index].Links.*Wanted).merge(Outcome.Links.*Wanted);
  }
  return true;
}

void linkFiles(const Plan &Planned, JobRunner &Runner,
               MutableArrayRef<CheckedFile> Checked) {
  Program Run(Planned, Runner, Checked);
  for (unsigned Round = 0; Round < MaxRounds && Run.link();)
    ++Round;
}

} // namespace synclint
