// Where tests find third-party data and put their own files.
#pragma once

typedef struct Path {
    char text[1024];
} Path;

// A path under $SAND_SHARED_DIR. Skips the calling test, with a line that says why, when it does not exist.
Path shared_path(const char *relative);

// A path under $SAND_SCRATCH_DIR, or under ./scratch. Its folder exists.
Path scratch_path(const char *relative);
