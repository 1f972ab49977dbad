// Routes CUDA's own names to the recorder, for the kernels that follow.
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): CUDA's own names.
#define __syncthreads() barrier(__LINE__)
#define __syncwarp(...) void(ballot(__LINE__, ##__VA_ARGS__))
#define __ballot_sync(mask, vote) ballot(__LINE__, mask, bool(vote))
#define __shfl_sync(...) shuffle(SHUFFLE_FROM, __LINE__, __VA_ARGS__)
#define __shfl_up_sync(...) shuffle(SHUFFLE_UP, __LINE__, __VA_ARGS__)
#define __shfl_down_sync(...) shuffle(SHUFFLE_DOWN, __LINE__, __VA_ARGS__)
#define __shfl_xor_sync(...) shuffle(SHUFFLE_XOR, __LINE__, __VA_ARGS__)
#define __popc(bits) count_bits(bits)
#define __ffs(bits) first_bit(bits)

#define name_shared(array, length) Name name_of_##array(array, length, 0, #array)
#define name_tile(array, rows, columns) \
  Name name_of_##array(array, (rows) * (columns), columns, #array)
// The annotation stands below the line that gave the value.
#define name_register(variable) Name name_of_##variable(&variable.word, #variable, __LINE__ - 1)
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)
