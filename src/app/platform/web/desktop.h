// What the browser's desktop_run adds to app/desktop.h.
#pragma once

// How often desktop_run has succeeded. It returns at once, and the page then calls the shell.
int desktop_openings(void);
