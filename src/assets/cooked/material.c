#include "assets/cooked/layouts.h"
#include "assets/ownership.h"

#include <float.h>

// The rest follow from the alpha mode and the maps.
#define STORED_FLAGS (MATERIAL_UNLIT | MATERIAL_TWO_SIDED | MATERIAL_MASK_MAP)

static void code_flags(Coder *coder, MaterialRecord *record) {
    uint32_t flags = (uint32_t)(record->bits.x & STORED_FLAGS);
    sand_code_u32(coder, &flags);
    EXPECT(coder, (flags & ~(uint32_t)STORED_FLAGS) == 0, "its flags, %#x, are unknown", flags);
    record->bits.x = (int32_t)flags;
}

void sand_code_material(Coder *coder, Material *material, MaterialRecord *record) {
    CODE_NUMBER(coder, material->alpha_mode, 0, SAND_ALPHA_ADD, "its alpha mode");
    code_flags(coder, record);
    CODE_FLOATS(coder, record->base_color, 0, 1, "its base colour");
    CODE_FLOATS(coder, record->emissive_cutoff, 0, FLT_MAX, "its emission or cutoff");
    CODE_FLOATS(coder, record->factors.x, 0, 1, "metallic");
    CODE_FLOATS(coder, record->factors.y, 0, 1, "roughness");
    CODE_FLOATS(coder, record->factors.z, -FLT_MAX, FLT_MAX, "its normal scale");
    CODE_FLOATS(coder, record->factors.w, 0, 1, "its occlusion strength");
    CODE_FLOATS(coder, record->bits.z, 0, 1, "its team share");
    CODE_NUMBER(coder, record->bits.w, 0, 3, "its team channel");
    CODE_FLOATS(coder, record->lightmap.x, 0, MAX_RADIANCE, "its lightmap's intensity");
    CODE_FLOATS(coder, record->cutout.size_last.z, 0, MAX_MIPS, "its cutout's last mip");
    CODE_FLOATS(coder, record->cutout.rises, -2, 2, "its cutout");
}

static void code_transforms(Coder *coder, const sand_Guid *links, MaterialRecord *record) {
    for (int kind = 0; kind < SAND_MAP_COUNT && sand_coding(coder); kind++) {
        MapTransform *map = &record->maps[kind];
        if (!guid_is_none(links[kind])) {
            CODE_NUMBER(coder, map->u_row.w, 0, 1, "a map's UV set");
            sand_code_floats(coder, &map->u_row, 3, -FLT_MAX, FLT_MAX, "a map's transform");
            sand_code_floats(coder, &map->v_row, 3, -FLT_MAX, FLT_MAX, "a map's transform");
        }
    }
}

sand_Status sand_write_material(const Assets *assets, uint32_t material, const sand_Guid links[SAND_MAP_COUNT],
                                Blob *blob) {
    Material item = assets->materials.items[material];
    MaterialRecord record = assets->material_records.items[material];
    Coder coder = sand_start_writing(assets->memory, COOKED_MATERIAL, links, SAND_MAP_COUNT, blob);
    sand_code_material(&coder, &item, &record);
    code_transforms(&coder, links, &record);
    return coder.status;
}

sand_Status sand_read_material(Assets *assets, const Cooked *cooked, const uint32_t *linked,
                               sand_Material *material) {
    Material item = {0};
    MaterialRecord record = {0};
    Coder coder = sand_start_reading(assets->memory, COOKED_MATERIAL, cooked);
    sand_code_material(&coder, &item, &record);
    code_transforms(&coder, cooked->links, &record);
    TRY(sand_coder_finish(&coder));
    for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
        item.textures[kind] = guid_is_none(cooked->links[kind]) ? NONE : linked[kind];
    }
    return sand_material_admit(assets, item, &record, material);
}
