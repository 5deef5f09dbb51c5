// An assertion states a fact that the analysis uses, so it stays under NDEBUG,
// unless it names something that exists only without NDEBUG.
#undef assert
#if defined(NDEBUG) && defined(__SYNCLINT_HONOUR_NDEBUG)
#define assert(...) void(0)
#else
#define assert(...)                                                            \
  (static_cast<bool>(__VA_ARGS__) ? void(0) : __assert_fail("", "", 0, ""))
#endif

extern "C" __attribute__((noreturn)) void
__assert_fail(const char *, const char *, unsigned, const char *) noexcept;
