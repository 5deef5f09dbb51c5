// A host variable whose address has escaped is no constant at the launch.
//
// RUN: expect %s

#include <functional>
#include <stdio.h>
#include <string>
#include <vector>

void keep(int *), keepReference(int &), look(const int *), parse();
int *kept, setting, *slot();

__global__ void by_pointer(int n) { if (threadIdx.x < n) __syncthreads(); } // expect: divergent-barrier
void pointer() { int n; keep(&n); n = 256; parse(); by_pointer<<<1, 256>>>(n); }

__global__ void by_reference(int n) { if (threadIdx.x < n) __syncthreads(); } // expect: divergent-barrier
void reference() { int n; keepReference(n); n = 256; parse(); by_reference<<<1, 256>>>(n); }

__global__ void by_global(int n) { if (threadIdx.x < n) __syncthreads(); } // expect: divergent-barrier
void global() { int n = 256; kept = &n; parse(); by_global<<<1, 256>>>(n); }

__global__ void in_global(int n) { if (threadIdx.x < n) __syncthreads(); } // expect: divergent-barrier
void globalSetting() { setting = 256; parse(); in_global<<<1, 256>>>(setting); }

__global__ void by_store(int n) { if (threadIdx.x < n) __syncthreads(); } // expect: divergent-barrier
void store() { int n; keep(&n); n = 256; *slot() = 3; by_store<<<1, 256>>>(n); }

void onOption(std::function<void(int)>);
__global__ void by_capture(int n) { if (threadIdx.x < n) __syncthreads(); } // expect: divergent-barrier
void capture() {
  int n;
  onOption([&](int given) { n = given; });
  n = 256;
  parse();
  by_capture<<<1, 256>>>(n);
}

struct Settings { int width, count; };
__global__ void by_member(int n) { if (threadIdx.x < n) __syncthreads(); } // expect: divergent-barrier
void member() { Settings s; keep(&s.count); s.count = 256; parse(); by_member<<<1, 256>>>(s.count); }

__global__ void by_this(int n) { if (threadIdx.x < n) __syncthreads(); } // expect: divergent-barrier
struct Application { int count; void run(); };
void Application::run() { count = 256; parse(); by_this<<<1, 256>>>(count); }

static void remember(int *where) { kept = where; }
__global__ void by_helper(int n) { if (threadIdx.x < n) __syncthreads(); } // expect: divergent-barrier
void helper() { int n; remember(&n); n = 256; parse(); by_helper<<<1, 256>>>(n); }

__global__ void in_loop(int n) { if (threadIdx.x < n) __syncthreads(); } // expect: divergent-barrier
void loop(int rounds) {
  int n;
  for (int i = 0; i < rounds; ++i) { n = 256; parse(); in_loop<<<1, 256>>>(n); keep(&n); }
}

// Nothing can change these.
__global__ void safe(int n) { if (threadIdx.x < n) __syncthreads(); }
void setLast() { int n; keep(&n); parse(); n = 256; printf("go"); safe<<<1, 256>>>(n); }
void escapesLater() { int n = 256; parse(); safe<<<1, 256>>>(n); keep(&n); }
void onlyRead() { int n = 256; look(&n); parse(); safe<<<1, 256>>>(n); }
void scanned() { int n; scanf("%d", &n); if (n < 256) return; parse(); safe<<<1, 256>>>(n); }
static void set(int &n) { n = 256; }
void notKept() { int n; set(n); parse(); safe<<<1, 256>>>(n); }
void shape() { dim3 block(128); block.x = 256; parse(); safe<<<1, block>>>(256); }
