// What the kernels use, on the CPU. Each thread's events are printed.
//
// Threads share nothing but votes. So each runs alone up to the first vote whose
// result is not known yet, and once all have voted they start again.

#include <setjmp.h>
#include <stdio.h>

#define __global__
#define __device__

struct {
  unsigned x;
} threadIdx, blockIdx, blockDim, gridDim;

constexpr int MaxEvents = 20000;
enum Ending { Finished = 1, Voted, OutOfTime };

jmp_buf Stop;
bool Printing, Votes[MaxEvents];
int Events, VotesKnown, VotesCast;

void event(char Kind, unsigned A, unsigned B = 0) {
  if (++Events == MaxEvents)
    longjmp(Stop, OutOfTime);
  if (Printing)
    printf(" %c%u:%u", Kind, A, B);
}

struct In {
  unsigned operator[](unsigned Index) const {
    event('L', Index);
    return (Index + 1) * 2654435761U >> 12;
  }
};
struct Out {
  unsigned Index;
  Out operator[](unsigned At) const { return {At}; }
  void operator=(unsigned Value) const { event('S', Index, Value); }
};
struct Pair {
  unsigned a, b;
};

unsigned note(unsigned Value) {
  event('N', Value);
  return Value;
}
Pair pairOf(unsigned Value) { return {Value, note(Value)}; }

void __syncthreads(int Line = __builtin_LINE()) { event('B', Line); }
int __syncthreads_or(int Holds, int Line = __builtin_LINE()) {
  event('B', Line);
  if (VotesCast < VotesKnown)
    return Votes[VotesCast++];
  Votes[VotesCast] |= Holds != 0;
  longjmp(Stop, Voted);
}

using Kernel = void (*)(In, Out, int, unsigned);

Ending runThread(Kernel Code, int N, unsigned M) {
  Events = VotesCast = 0;
  switch (setjmp(Stop)) {
  case Voted:
    return Voted;
  case OutOfTime:
    return OutOfTime;
  }
  Code({}, {}, N, M);
  return Finished;
}

// Prints a line for each thread: "finished" or "endless" after its events.
void runBlock(Kernel Code, int N, unsigned M) {
  Printing = false;
  bool AnyVoted = true;
  for (VotesKnown = 0; AnyVoted; ++VotesKnown) {
    AnyVoted = Votes[VotesKnown] = false;
    for (threadIdx.x = 0; threadIdx.x < blockDim.x; ++threadIdx.x)
      AnyVoted |= runThread(Code, N, M) == Voted;
  }
  Printing = true;
  for (threadIdx.x = 0; threadIdx.x < blockDim.x; ++threadIdx.x)
    puts(runThread(Code, N, M) == Finished ? " finished" : " endless");
}

// Runs each launch that standard input names.
int serve(const Kernel *Kernels) {
  gridDim.x = 2;
  unsigned Index, M;
  int N;
  while (scanf("%u %u %u %d %u", &Index, &blockDim.x, &blockIdx.x, &N, &M) == 5)
    runBlock(Kernels[Index], N, M);
  return 0;
}
