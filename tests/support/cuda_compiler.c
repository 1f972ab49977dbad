// In a file of its own, so that only the tests that ask are linked with the compiler's layer.
#include "compile/compiler.h"
#include "support/testing.h"

bool test_has_cuda_compiler(void) {
  return compiler_find(test_arena(), COMPILER_AUTO, &(Compiler){0}, &(Error){0});
}
