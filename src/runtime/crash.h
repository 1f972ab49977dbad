// Turns a crash of the host code into a finding at the user's line.
#pragma once

void crash_catch(void);
void crash_restart_clock(void);  // For RuntimeOptions.host_seconds.
