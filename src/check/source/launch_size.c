// Reads the block size from the file's own launches, which are usually in a main() that is not run.
#include <stdlib.h>

#include "check/source/program.h"

enum { UNKNOWN = 0, LONGEST_CHAIN = 4 };

static long constant_of(const Program *program, int first, int end, int depth);

// Of a name that the file gives a value just once: `int threads = 256` or `dim3 block(256)`.
static long constant_of_name(const Program *program, const Token *name, int depth) {
  const Token *tokens = program->tokens;
  int given = 0;
  for (int at = 1; at < program->token_count; at++) {
    if (!token_is(&tokens[at], name->text)) continue;
    if (token_is_one_of(&tokens[at + 1], "+= -= *= /= <<= >>= ++ -- .")) {
      if (!token_is(&tokens[at + 1], ".") || token_is(&tokens[at + 3], "=")) return UNKNOWN;
    } else if (token_is_one_of(&tokens[at + 1], "= (")) {
      if (given) return UNKNOWN;
      given = at + 1;
    }
  }
  if (!given) return UNKNOWN;
  return constant_of(program, given + token_is(&tokens[given], "="),
                     tokens_find(tokens, given, ", ;"), depth + 1);
}

static long constant_of(const Program *program, int first, int end, int depth) {
  const Token *tokens = program->tokens;
  first += token_is(&tokens[first], "dim3");
  if (token_is(&tokens[first], "(") && tokens[first].partner == end - 1) {
    // The other extents of a dim3 can only be 1.
    int comma = tokens_find(tokens, first + 1, ",");
    for (int at = comma; at < end - 1; at++)
      if (!token_is_one_of(&tokens[at], ", 1")) return UNKNOWN;
    return constant_of(program, first + 1, comma, depth);
  }
  if (end != first + 1 || depth > LONGEST_CHAIN) return UNKNOWN;
  return tokens[first].kind == TOKEN_WORD ? constant_of_name(program, &tokens[first], depth)
                                          : strtol(tokens[first].text, NULL, 0);
}

BlockSize program_block_size(const Program *program, const Function *kernel, int most_threads) {
  const Token *tokens = program->tokens;
  BlockSize found = {0};
  for (int at = 1; at < program->token_count; at++) {
    if (!token_is(&tokens[at], kernel->name)) continue;
    int open = tokens_skip_angles(tokens, at + 1);
    if (!token_is(&tokens[open], "<<<")) continue;
    int comma = tokens_find(tokens, open + 1, ",");
    // One block's size is usually that of the example's input, and says nothing of other inputs.
    if (!token_is(&tokens[comma], ",") || constant_of(program, open + 1, comma, 0) == 1) continue;
    long threads = constant_of(program, comma + 1, tokens_find(tokens, comma + 1, ","), 0);
    if (threads < 1 || threads > most_threads || (found.threads && threads != found.threads))
      return (BlockSize){0};
    if (!found.threads) found = (BlockSize){(int)threads, tokens[at].line};
  }
  return found;
}
