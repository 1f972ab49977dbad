// What to run, in a folder that holds the copies of the sources and the other files named here.
#pragma once

#include "compile/compiler.h"
#include "compile/sources.h"

typedef struct {
  NameArray arguments;
  bool may_fail;
} ToolCommand;

// The .cu files are its modules.
typedef struct {
  ARRAY(SourceFile) files;
  ARRAY(ToolCommand) compiling;  // In any order, or all at once.
  ToolCommand linking;           // Without arguments if there is no library.
  NameArray ptx, optimized_ptx;  // The file that each module's is written to.
  NameArray module_ids;  // If relocatable: the files in which nvcc names each module's symbols.
} BuildPlan;

// Only relocatable device code can use the functions and variables of another file. It matters
// only to nvcc.
BuildPlan commands_plan(Arena *arena, const CompileOptions *options, const Compiler *compiler,
                        const Sources *sources, bool is_relocatable);
