// Threads and blocks in one row, with x running fastest. Each platform includes this once it has
// defined its macros.
#pragma once

namespace RECORDER_NAMESPACE {

RECORDER_INLINE uint32_t block_threads() {
  return blockDim.x * blockDim.y;
}
RECORDER_INLINE uint32_t block_thread() {
  return threadIdx.y * blockDim.x + threadIdx.x;
}
RECORDER_INLINE uint32_t grid_block() {
  return blockIdx.y * gridDim.x + blockIdx.x;
}
RECORDER_INLINE uint32_t grid_thread() {
  return grid_block() * block_threads() + block_thread();
}

}  // namespace RECORDER_NAMESPACE
