// What CUDA forbids or a check cannot run, named before the compiler can stumble over it.
#include "check/source/program.h"

static const struct {
  const char *words, *advice;
} UNSUPPORTED[] = {
    {"cooperative_groups cg this_thread_block tiled_partition this_grid",
     "use __syncthreads() and the __shfl_*_sync functions in place of cooperative groups"},
    {"cub thrust cuda", "a check follows your own code, not a library's"},
    {"asm __asm__ __asm", "inline PTX cannot be followed"},
    {"__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all",
     "current GPUs have only the form that ends in _sync and takes a mask"},
    {"__syncthreads_count __syncthreads_and __syncthreads_or __match_any_sync __match_all_sync "
     "__reduce_add_sync __reduce_max_sync __reduce_min_sync",
     "use __syncthreads(), votes or shuffles"},
    {"__half __half2 half2 __nv_bfloat16", "use int, unsigned or float"},
    {"tex1Dfetch tex1D tex2D cudaTextureObject_t", "read the array directly"},
    {"cudaMemcpyToSymbol cudaMemcpyFromSymbol", "pass a buffer from cudaMalloc"},
    {"cudaGetDeviceProperties cudaDeviceGetAttribute cudaOccupancyMaxPotentialBlockSize "
     "cudaOccupancyMaxActiveBlocksPerMultiprocessor",
     "choose the size of the grid with a constant"},
    {"cudaLaunchKernel cudaLaunchCooperativeKernel", "launch with <<<blocks, threads>>>"},
};

static bool check_token(const Token *token, Error *error) {
  if (token->kind != TOKEN_WORD) return true;
  // These are ordinary names unless they are used as a namespace.
  if (token_is_one_of(token, "cg cub thrust cuda") && !token_is(token + 1, "::")) return true;
  for (int i = 0; i < COUNT_OF(UNSUPPORTED); i++)
    if (token_is_one_of(token, UNSUPPORTED[i].words))
      return tokens_refuse(error, token->line, "%s is not supported: %s", token->text,
                           UNSUPPORTED[i].advice);
  if (token_is_one_of(token, "vector array unique_ptr") && token_is(token + 1, "<"))
    return tokens_refuse(error, token->line, "std::%s is not supported: use a plain array",
                         token->text);
  return true;
}

static bool check_function(const Program *program, const Function *function, Error *error) {
  const Token *tokens = program->tokens;
  if (function->is_kernel && tokens_find(tokens, function->first, "void { ;") > function->name_at)
    return tokens_refuse(
        error, tokens[function->name_at].line,
        "a __global__ function must return void: write its result through a pointer");
  for (int at = function->body; at && at < tokens[function->body].partner; at++) {
    if (function->is_device && token_is(&tokens[at], "<<<"))
      return tokens_refuse(error, tokens[at].line,
                           "a launch from a kernel is not supported: launch from the host");
    if (function->is_device && token_is_one_of(&tokens[at], "new malloc memcpy memset"))
      return tokens_refuse(error, tokens[at].line, "%s in a kernel is not supported: use %s",
                           tokens[at].text,
                           token_is_one_of(&tokens[at], "new malloc") ? "an array" : "a loop");
  }
  return true;
}

bool program_check_support(const Program *program, Error *error) {
  for (int at = 1; at < program->token_count; at++)
    if (program->tokens[at].kept && !check_token(&program->tokens[at], error)) return false;
  for (int i = 0; i < program->functions.count; i++) {
    const Function *function = &program->functions.items[i];
    if (program->tokens[function->first].kept && !check_function(program, function, error))
      return false;
  }
  return true;
}
