// What is done to a function once, between decoding it and running it.
#pragma once

#include "compile/compile.h"
#include "ptx/module.h"

// Turns a call of a function that the interpreter has itself, or that nothing defines, into one
// instruction. False if it stays a call.
bool prepare_builtin(Arena *arena, Instruction *call, const PtxFunction *callee);
// After the functions that it calls.
void prepare_code(Arena *arena, PtxFunction *function, const Compiled *compiled);
