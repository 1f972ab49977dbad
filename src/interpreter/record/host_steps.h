// Puts copies, fills and the effects of what is not drawn into the trace, each as one step.
#pragma once

#include "interpreter/record/assembly.h"

// Returns its launch in the trace, or -1 if it changes nothing that is drawn.
int host_steps_add(Assembly *assembly, const Activity *activity, LaunchKind kind,
                   const ChangeArray *changes);
// The same before the first launch, where it makes the buffers' first contents.
void host_steps_fill(Assembly *assembly, const ChangeArray *changes);
