// A library's templates are instantiated where they lead to the user's code.
// RUN: exits 1 synclint %s | FileCheck %s

#include <functional>
#include <memory>
#include <variant>

template <int Workers> __global__ void viaVisit() {
  // CHECK: :[[@LINE+1]]:{{.*}} warning:
  if (threadIdx.x < Workers) __syncthreads();
}

template <int Workers> __global__ void viaVirtualCall() {
  // CHECK: :[[@LINE+1]]:{{.*}} warning:
  if (threadIdx.x < Workers) __syncthreads();
}

template <int Workers> __global__ void viaMember() {
  // CHECK: :[[@LINE+1]]:{{.*}} warning:
  if (threadIdx.x < Workers) __syncthreads();
}

template <int Workers> struct Flusher {
  Flusher() { viaMember<Workers><<<1, 64>>>(); }
};
struct Plain {
  Flusher<8> flusher;
};
auto plain = std::make_unique<Plain>();

struct Stage {
  virtual void run() = 0;
};
template <int Workers> struct Launcher : Stage {
  void run() override { viaVirtualCall<Workers><<<1, 64>>>(); }
};

std::shared_ptr<Stage> build(std::variant<char, float> value) {
  std::visit([](auto each) { viaVisit<sizeof(each)><<<1, 64>>>(); }, value);
  return std::make_shared<Launcher<8>>();
}
