// The program's working folder is the way out of the page.
#pragma once

// Downloads and removes whatever was written there. Several files go as one zip archive.
void downloads_send(void);
