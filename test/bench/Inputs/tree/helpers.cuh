#ifndef HELPERS_CUH
#define HELPERS_CUH
#define ON_DEVICE __device__
#define HELPER ON_DEVICE inline

template <typename T> struct Cell {
  T value;
  HELPER Cell(T first) : value{first} {}
  HELPER void operator+=(T more) { value += more; }
};

HELPER constexpr int twice(int n) { return 2 * n; }
HELPER int declared(int n);
#endif
