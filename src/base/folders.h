// Lists of paths, and what folders hold.
#pragma once

#include "base/error.h"
#include "base/memory.h"

// It owns its strings, which are SDL's. Zeroed is empty.
typedef ARRAY(char *) Names;

PRINTF_LIKE(3) sand_Status sand_names_add(Names *names, Memory *memory, const char *format, ...);
void sand_names_free(Names *names, Memory *memory);

// Fills an empty list with the bare names of a folder's files and folders, in the order of their bytes. Free it
// even if this fails.
sand_Status sand_list_folder(const char *path, Memory *memory, Names *names);

bool sand_is_folder(const char *path);

// Takes out each "." and each "folder/..", and makes every slash a forward one.
void sand_straighten_path(char *path);

// `extension` has its dot. Case is ignored.
bool sand_has_extension(const char *name, const char *extension);
