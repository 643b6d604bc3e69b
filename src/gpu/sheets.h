// The device's copies of the front end's sheets, each uploaded only where it has changed.
#pragma once

#include "frame/packet.h"
#include "gpu/staging.h"

enum { STACKED_SHEETS = 3 };

// Sheets that share a sampler, and so lie below each other in one image. It has the first one's slot.
typedef struct SheetStack {
    Sheet sheets[STACKED_SHEETS];
} SheetStack;

typedef struct SheetCopy {
    uint64_t serials[STACKED_SHEETS];
    uint32_t first_rows[STACKED_SHEETS];
    Image image;
} SheetCopy;

// By slot. Zeroed is empty.
typedef ARRAY(SheetCopy) SheetCopies;

// The most bytes that sand_sheets_update() would stage.
size_t sand_sheets_stale_bytes(const SheetCopies *copies, const SheetStack *stack);
sand_Status sand_sheets_update(SheetCopies *copies, Staging *staging, Memory *memory, const SheetStack *stack);
void sand_sheets_free(SheetCopies *copies, Device *device, Memory *memory);

static inline SheetStack sand_fog_stack(const FramePacket *packet) {
    return (SheetStack){{packet->fog, packet->zones, packet->pictures}};
}
