// RUN: expect %s
// Blocks whose index is in range reverse their row.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void reverse_rows(float *matrix, unsigned rows) {
  __shared__ float tile[1024];
  cg::thread_block block = cg::this_thread_block();
  unsigned r = block.thread_rank(), row = block.group_index().x;
  if (row < rows && block.size() > 1) {
    tile[r] = matrix[row * block.size() + r];
    block.sync();
    matrix[row * block.size() + r] = tile[block.size() - 1 - r];
  }
}
