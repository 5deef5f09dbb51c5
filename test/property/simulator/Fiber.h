//===- Fiber.h - A stack for one thread of a kernel -------------*- C++ -*-===//
//
// Compile with -U_FORTIFY_SOURCE: a fortified longjmp refuses to change stacks.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_TEST_PROPERTY_FIBER_H
#define SYNCLINT_TEST_PROPERTY_FIBER_H

#include <csetjmp>
#include <ucontext.h>
#include <vector>

class Fiber {
public:
  /// Runs \p Function until it yields or ends. Any earlier call is abandoned.
  void start(void (*Function)()) {
    if (Stack.empty())
      create();
    Body = Function;
    enter(Start);
  }

  void resume() { enter(Resume); }

  static void yield() {
    if (!_setjmp(Running->Resume))
      _longjmp(Scheduler, 1);
  }

private:
  static void entry() {
    if (_setjmp(Running->Start))
      Running->Body();
    _longjmp(Scheduler, 1);
  }

  // Only the first entry uses ucontext, whose switches cost a system call.
  void create() {
    Stack.resize(size_t{32} * 1024);
    ucontext_t Context;
    getcontext(&Context);
    Context.uc_stack = {.ss_sp = Stack.data(), .ss_size = Stack.size()};
    makecontext(&Context, entry, 0);
    Running = this;
    if (!_setjmp(Scheduler))
      setcontext(&Context);
  }

  void enter(std::jmp_buf &Where) {
    Running = this;
    if (!_setjmp(Scheduler))
      _longjmp(Where, 1);
  }

  static inline Fiber *Running;
  static inline std::jmp_buf Scheduler;
  std::jmp_buf Start, Resume;
  std::vector<char> Stack;
  void (*Body)() = nullptr;
};

#endif
