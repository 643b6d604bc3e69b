// The device's copies of the front end's sheets, each uploaded only when it has changed.
#pragma once

#include "frame/packet.h"
#include "gpu/staging.h"

typedef struct SheetCopy {
    uint64_t serial;
    Image image;
} SheetCopy;

// By slot. Zeroed is empty.
typedef ARRAY(SheetCopy) SheetCopies;

// The bytes that sand_sheets_update() would upload.
size_t sand_sheets_stale_bytes(const SheetCopies *copies, const Sheet *sheet);
sand_Status sand_sheets_update(SheetCopies *copies, Staging *staging, Memory *memory, const Sheet *sheet);
void sand_sheets_free(SheetCopies *copies, Device *device, Memory *memory);
