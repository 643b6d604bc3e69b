// A small world with something for each of the CPU's kernels. It needs no files, and generates no levels.
#pragma once

#include <sandtable/sandtable.h>

// False on failure: see sand_error_message().
bool set_scene(sand_Renderer *renderer);
