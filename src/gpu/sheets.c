#include "gpu/sheets.h"

size_t sand_sheets_stale_bytes(const SheetCopies *copies, const Sheet *sheet) {
    const bool current = sheet->slot < copies->count && copies->items[sheet->slot].serial == sheet->serial;
    return !sheet->texels || current ? 0 : (size_t)sheet->width * sheet->height * sizeof *sheet->texels;
}

sand_Status sand_sheets_update(SheetCopies *copies, Staging *staging, Memory *memory, const Sheet *sheet) {
    if (sand_sheets_stale_bytes(copies, sheet) == 0) {
        return SAND_OK;
    }
    TRY(ARRAY_RESIZE_ZEROED(memory, copies, SDL_max(copies->count, sheet->slot + 1)));
    SheetCopy *copy = &copies->items[sheet->slot];
    if (copy->image.width != sheet->width || copy->image.height != sheet->height) {
        sand_image_free(staging->device, &copy->image);
    }
    const ImageKind kind = {SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, SDL_GPU_TEXTUREUSAGE_SAMPLER, 1};
    TRY(sand_image_reserve(staging->device, &copy->image, kind, sheet->width, sheet->height));
    TRY(sand_upload_mip(staging, &copy->image, 0, sheet->texels));
    copy->serial = sheet->serial;
    return SAND_OK;
}

void sand_sheets_free(SheetCopies *copies, Device *device, Memory *memory) {
    for (size_t slot = 0; slot < copies->count; slot++) {
        sand_image_free(device, &copies->items[slot].image);
    }
    ARRAY_FREE(memory, copies);
}
