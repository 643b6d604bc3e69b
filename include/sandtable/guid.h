/* The lasting identity of an asset. Any thread may call these. */
#ifndef SANDTABLE_GUID_H
#define SANDTABLE_GUID_H

#include "base.h"

/* In the order of its text. Zeroed is none. */
typedef struct sand_Guid {
    uint8_t bytes[16];
} sand_Guid;

/* As in "0f8fad5b-d9cb-469f-a165-70867728950e". */
typedef struct sand_GuidText {
    char text[37];
} sand_GuidText;

SAND_API sand_GuidText sand_guid_text(sand_Guid guid);

/* Takes 32 hexadecimal digits of either case, with all four hyphens or none. Returns false for anything else. */
SAND_API bool sand_parse_guid(const char *text, sand_Guid *guid);

#endif
