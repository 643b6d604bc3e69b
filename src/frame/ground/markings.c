#include "frame/ground/markings.h"

#include "base/error.h"

static Sheet picture_sheet(const DecalPictures *pictures) {
    const uint32_t rows = (uint32_t)(pictures->texels.count / PICTURE_SHEET_WIDTH);
    return rows > 0 ? (Sheet){.serial = pictures->serial,
                              .width = PICTURE_SHEET_WIDTH,
                              .height = rows,
                              .texels = pictures->texels.items}
                    : (Sheet){0};
}

sand_Status sand_markings_build(Markings *markings, View *view, const World *world, const sand_Frame *frame,
                                const Pen *pen, Sprites *sprites, FramePacket *packet) {
    const Lens *lens = &view->lens;
    const DecalPictures *pictures = &world->marks.pictures;
    packet->pictures = picture_sheet(pictures);
    if (view->sighted.marks.count == 0 && !sand_has_guides(&frame->overlay)) {
        return SAND_OK;
    }
    const double time = view->sighted.time;
    TRY(sand_relief_gather(&markings->relief, world->assets, lens, packet));
    const DecalInput decals = {world->memory, &view->sighted, pictures, lens, &markings->relief, time};
    TRY(sand_decals_build(&markings->decals, &decals, &view->lights, packet));
    if (!sand_has_guides(&frame->overlay)) {
        return SAND_OK;
    }
    TRY(sand_relief_map(&markings->relief, world->memory));
    const float water_level = view->ground.has_water ? view->ground.water_level - lens->eye.y : -INFINITY;
    const GuideInput guides = {world->memory, &frame->overlay, lens, pen, &markings->relief, water_level, time};
    return sand_guides_build(&markings->bands, &guides, sprites);
}

void sand_markings_free(Markings *markings, Memory *memory) {
    sand_relief_free(&markings->relief, memory);
    sand_decals_free(&markings->decals, memory);
    ARRAY_FREE(memory, &markings->bands);
}
