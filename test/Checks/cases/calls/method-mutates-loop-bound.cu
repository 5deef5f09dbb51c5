// RUN: expect %s
// A budget object is charged by each thread and then limits the number of rounds.
class Budget {
  int left_;
public:
  __device__ explicit Budget(int rounds) : left_(rounds) {}
  __device__ void charge(int cost) { left_ -= cost; }
  __device__ bool exhausted() const { return left_ <= 0; }
};

__global__ void run_rounds(const int *cost, int *state, int rounds) {
  Budget budget(rounds);
  while (!budget.exhausted()) {
    state[threadIdx.x] += 1;
    __syncthreads(); // expect: divergent-barrier
    budget.charge(1 + cost[threadIdx.x]);
  }
}
