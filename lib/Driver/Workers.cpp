//===- Workers.cpp - Runs tasks in child processes ------------------------===//

#include "Driver/Workers.h"
#include "Driver/Memory.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace std::chrono;

namespace synclint {

/// Clang and the analysis recurse as deeply as the source nests. Only the pages
/// that are used cost memory.
constexpr unsigned StackBytes = 256U << 20;

/// What a worker is expected to need until one has needed more.
constexpr uint64_t UsualPeakBytes = 1ULL << 30;

constexpr StringLiteral AfterCrash =
    "; please report this as a bug in synclint, and meanwhile exclude the file "
    "in .synclint.yaml";

static volatile std::sig_atomic_t Interrupted = 0;

static void noteInterrupt(int) { Interrupted = 1; }

/// Leaves alone a signal that our parent has us ignore.
static void handleInterrupts(void (*Handler)(int)) {
  for (int Signal : {SIGINT, SIGTERM})
    if (std::signal(Signal, Handler) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
}

InterruptGuard::InterruptGuard() { handleInterrupts(noteInterrupt); }
InterruptGuard::~InterruptGuard() { handleInterrupts(SIG_DFL); }
bool InterruptGuard::isInterrupted() { return Interrupted; }

namespace {

struct Worker {
  size_t Index;
  pid_t Process;
  int Pipe;
  steady_clock::time_point Started = steady_clock::now();
  std::string Output;
  bool TimedOut = false;
};

class Pool {
public:
  Pool(const WorkerLimits &Limits, function_ref<std::string(size_t)> Task,
       function_ref<void(size_t, Expected<std::string>)> Done,
       function_ref<void()> Tick)
      : Limits(Limits), Task(Task), Done(Done), Tick(Tick) {}

  void run(size_t Count);

private:
  size_t capacity() const;
  size_t takeNext();
  void start(size_t Index);
  [[noreturn]] void runChild(size_t Index, int Pipe, pid_t Parent);
  void poll();
  void finish(Worker &Ended);

  const WorkerLimits &Limits;
  function_ref<std::string(size_t)> Task;
  function_ref<void(size_t, Expected<std::string>)> Done;
  function_ref<void()> Tick;
  std::vector<Worker> Running;
  /// By index.
  BitVector Waiting;
  /// The tasks that follow those which have just ended.
  std::vector<size_t> Successors;
  uint64_t Memory = availableMemory();
  uint64_t PeakBytes = UsualPeakBytes;
  /// The system kills a process when memory runs out. It may fit on its own.
  std::vector<size_t> Killed;
  bool MayRetry = false;
};

} // namespace

size_t Pool::capacity() const {
  if (Limits.Processes)
    return Limits.Processes;
  return std::clamp<uint64_t>(Memory / PeakBytes, 1,
                              hardware_concurrency().compute_thread_count());
}

/// Neighbouring files need the same precompiled headers, and one would wait
/// while the other makes them. So each worker goes through a stretch of its
/// own.
size_t Pool::takeNext() {
  erase_if(Successors, [&](size_t Index) {
    return Index == Waiting.size() || !Waiting[Index];
  });
  size_t Next = Waiting.find_first();
  if (!Successors.empty()) {
    Next = Successors.back();
  } else if (!Running.empty()) {
    size_t Longest = 0, Length = 0;
    for (size_t Index = 0; Index != Waiting.size(); ++Index) {
      Length = Waiting[Index] ? Length + 1 : 0;
      if (Length > Longest) {
        Longest = Length;
        Next = Index - (Length - 1) / 2;
      }
    }
  }
  Waiting.reset(Next);
  return Next;
}

void Pool::runChild(size_t Index, int Pipe, pid_t Parent) {
  handleInterrupts(SIG_DFL);
  // SIGTERM lets LLVM remove its temporary files.
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != Parent)
    _exit(EXIT_FAILURE);
  const rlimit NoCoreFile{0, 0};
  setrlimit(RLIMIT_CORE, &NoCoreFile);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  tuneHeap();

  raw_fd_ostream OS(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  llvm::thread(std::optional(StackBytes), [&] { OS << Task(Index); }).join();
  _exit(OS.has_error() ? EXIT_FAILURE : EXIT_SUCCESS);
}

void Pool::start(size_t Index) {
  auto Fail = [&] {
    Done(Index, createStringError("cannot start a process: " + sys::StrError() +
                                  "; try a lower -j"));
  };
  int Ends[2];
  if (pipe(Ends) != 0)
    return Fail();
  pid_t Parent = getpid();
  pid_t Process = fork();
  if (Process == 0)
    runChild(Index, Ends[1], Parent);
  if (Process > 0) {
    Running.push_back({Index, Process, Ends[0]});
  } else {
    Fail();
    close(Ends[0]);
  }
  close(Ends[1]);
}

void Pool::finish(Worker &Ended) {
  close(Ended.Pipe);
  int Status = 0;
  rusage Usage{};
  sys::RetryAfterSignal(-1, wait4, Ended.Process, &Status, 0, &Usage);
  Successors.push_back(Ended.Index + 1);
  PeakBytes = std::max<uint64_t>(PeakBytes, Usage.ru_maxrss * 1024);

  auto Fail = [&](const Twine &Message) {
    if (!Interrupted)
      Done(Ended.Index, createStringError(Message));
  };
  if (Status == 0)
    Done(Ended.Index, std::move(Ended.Output));
  else if (Ended.TimedOut)
    Fail(formatv("there was no result after {0}; raise --timeout, or name one "
                 "architecture with '-- -arch=...'",
                 Limits.Timeout));
  else if (WIFEXITED(Status))
    Fail("the parser or the analysis stopped with status " +
         Twine(WEXITSTATUS(Status)) + AfterCrash);
  else if (WTERMSIG(Status) != SIGKILL)
    Fail("the parser or the analysis crashed: " +
         Twine(strsignal(WTERMSIG(Status))) + AfterCrash);
  else if (MayRetry)
    Killed.push_back(Ended.Index);
  else
    Fail("its process was killed, perhaps for want of memory; give the run "
         "more memory, or a lower -j");
}

/// Takes what the workers have written, and ends those that are done or late.
void Pool::poll() {
  constexpr int TickMilliseconds = 200;
  std::vector<pollfd> Pipes;
  Pipes.reserve(Running.size());
  for (const Worker &Child : Running)
    Pipes.push_back({Child.Pipe, POLLIN, 0});
  ::poll(Pipes.data(), Pipes.size(), TickMilliseconds);
  Tick();

  for (auto [Child, Pipe] : zip_equal(Running, Pipes)) {
    if (Pipe.revents == 0) {
      if (Interrupted)
        kill(Child.Process, SIGKILL);
      if (Limits.Timeout.count() &&
          steady_clock::now() - Child.Started > Limits.Timeout) {
        Child.TimedOut = true;
        kill(Child.Process, SIGKILL);
      }
      continue;
    }
    char Chunk[1 << 16];
    ssize_t Size =
        sys::RetryAfterSignal(-1, read, Child.Pipe, +Chunk, sizeof(Chunk));
    if (Size > 0) {
      Child.Output.append(Chunk, Size);
    } else {
      finish(Child);
      Child.Process = 0;
    }
  }
  erase_if(Running, [](const Worker &Child) { return Child.Process == 0; });
}

void Pool::run(size_t Count) {
  MayRetry = Count > 1 && capacity() > 1;
  for (Waiting.resize(Count, true); Waiting.any() || !Running.empty();) {
    if (Interrupted)
      Waiting.reset();
    if (Waiting.any() && Running.size() < capacity())
      start(takeNext());
    else
      poll();
  }
  MayRetry = false;
  for (size_t Index : Killed)
    if (!Interrupted)
      for (start(Index); !Running.empty();)
        poll();
}

void runInWorkers(size_t Count, const WorkerLimits &Limits,
                  function_ref<std::string(size_t)> Task,
                  function_ref<void(size_t, Expected<std::string>)> Done,
                  function_ref<void()> Tick) {
  // A parent that ignores SIGCHLD would pass that on, and hide exit statuses.
  std::signal(SIGCHLD, SIG_DFL);
  Pool(Limits, Task, Done, Tick).run(Count);
}

} // namespace synclint
