/* A window and screenshots, for hosts that have none of their own. */
#ifndef SANDTABLE_PLATFORM_H
#define SANDTABLE_PLATFORM_H

#include "frame.h"

/* Writes a PNG or TGA file, as the path ends. The file appears whole or not at all. Any thread may call it. */
SAND_API sand_Status sand_save_image(const char *path, const sand_Pixels *pixels);

#endif
