// A page has one thread, since plain hosts cannot send the headers that shared memory needs. The
// program's other threads are fibers, which take turns between the page's events.
#pragma once

#include <stdbool.h>

// Lets the other threads run for about this long. Returns whether there were any.
bool turns_take(double seconds);
// What the page asks for is done on such a thread too, ahead of the others, so that a slow frame
// does not hold up the browser. There is one at a time.
void turns_begin_call(void *(*work)(void *), void *data);
bool turns_go_on_with_call(double seconds);  // Returns whether it has ended.
// Ends this thread's turn if its time is up. ports/web/host.cmake has the compiler call this on
// entering each function of the layers that do long work.
void __cyg_profile_func_enter_bare(void);
