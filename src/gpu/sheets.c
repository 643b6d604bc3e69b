#include "gpu/sheets.h"

// What a slot will have to start from: its old copy, less whatever lies in another place now.
static SheetCopy plan_copy(const SheetCopies *copies, const SheetStack *stack) {
    const uint32_t slot = stack->sheets[0].slot;
    const SheetCopy old = slot < copies->count ? copies->items[slot] : (SheetCopy){0};
    SheetCopy plan = {0};
    for (int i = 0; i < STACKED_SHEETS; i++) {
        plan.first_rows[i] = plan.image.height;
        plan.image.width = SDL_max(plan.image.width, stack->sheets[i].width);
        plan.image.height += stack->sheets[i].height;
    }
    if (plan.image.width == old.image.width && plan.image.height == old.image.height) {
        plan.image = old.image;
        for (int i = 0; i < STACKED_SHEETS; i++) {
            plan.serials[i] = plan.first_rows[i] == old.first_rows[i] ? old.serials[i] : 0;
        }
    }
    return plan;
}

static Range stale_rows(const Sheet *sheet, uint64_t copied) {
    if (copied == sheet->serial) {
        return (Range){0};
    }
    return copied != 0 && copied == sheet->earlier_serial ? sheet->changed_rows : (Range){0, sheet->height};
}

size_t sand_sheets_stale_bytes(const SheetCopies *copies, const SheetStack *stack) {
    const SheetCopy plan = plan_copy(copies, stack);
    size_t bytes = 0;
    for (int i = 0; i < STACKED_SHEETS; i++) {
        const Sheet *sheet = &stack->sheets[i];
        bytes += sizeof *sheet->texels * sheet->width * stale_rows(sheet, plan.serials[i]).count + UPLOAD_ALIGNMENT;
    }
    return bytes;
}

static sand_Status update_sheet(SheetCopy *copy, Staging *staging, const Sheet *sheet, int index) {
    const Range rows = stale_rows(sheet, copy->serials[index]);
    const SDL_GPUTextureRegion region = {.texture = copy->image.handle,
                                         .y = copy->first_rows[index] + rows.first,
                                         .w = sheet->width,
                                         .h = rows.count,
                                         .d = 1};
    if (rows.count > 0) {
        TRY(sand_upload_region(staging, &region, sheet->texels + (size_t)rows.first * sheet->width));
    }
    copy->serials[index] = sheet->serial;
    return SAND_OK;
}

sand_Status sand_sheets_update(SheetCopies *copies, Staging *staging, Memory *memory, const SheetStack *stack) {
    const SheetCopy plan = plan_copy(copies, stack);
    if (plan.image.height == 0) {
        return SAND_OK;
    }
    TRY(ARRAY_RESIZE_ZEROED(memory, copies, SDL_max(copies->count, stack->sheets[0].slot + 1)));
    SheetCopy *copy = &copies->items[stack->sheets[0].slot];
    if (!plan.image.handle) {
        const ImageKind kind = {SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, SDL_GPU_TEXTUREUSAGE_SAMPLER, 1};
        sand_image_free(staging->device, &copy->image);
        TRY(sand_image_reserve(staging->device, &copy->image, kind, plan.image.width, plan.image.height));
    }
    memcpy(copy->serials, plan.serials, sizeof plan.serials);
    memcpy(copy->first_rows, plan.first_rows, sizeof plan.first_rows);
    for (int i = 0; i < STACKED_SHEETS; i++) {
        TRY(update_sheet(copy, staging, &stack->sheets[i], i));
    }
    return SAND_OK;
}

void sand_sheets_free(SheetCopies *copies, Device *device, Memory *memory) {
    for (size_t slot = 0; slot < copies->count; slot++) {
        sand_image_free(device, &copies->items[slot].image);
    }
    ARRAY_FREE(memory, copies);
}
