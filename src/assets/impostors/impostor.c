#include "assets/impostors/likeness.h"
#include "assets/impostors/payoff.h"
#include "assets/impostors/sitting.h"
#include "assets/meshes/geometry.h"
#include "assets/meshes/layout.h"
#include "assets/meshes/tangents.h"
#include "assets/ownership.h"
#include "assets/textures/cutout.h"
#include "assets/textures/mips.h"
#include "assets/textures/texture_data.h"
#include "base/error.h"

// A channel of the finish that varies by less than this is a factor, which saves reading a map.
#define EVEN 0.15f

_Static_assert((int)PAINT_KINDS == (int)IMPOSTOR_TILES, "an impostor may need a tile of each kind of paint");

typedef struct Maker {
    Assets *assets;
    Impostor impostor;
    Sitting sitting;
    Likeness *likeness;
    Texture tile; // The one that was added last, with its mips.
    sand_Material material;
    Draft draft;
    Layout layout;
} Maker;

static sand_Status add_tile(Maker *maker, PaintKind kind, sand_Map *map) {
    maker->tile.color_space = paint_color_space(kind);
    memcpy(maker->tile.pixels, maker->likeness->tiles[kind], sizeof maker->likeness->tiles[kind]);
    sand_mips_generate(&maker->tile);
    TRY(sand_tile_add(maker->assets, &maker->tile, &maker->impostor.tiles[maker->impostor.tile_count]));
    *map = sand_tile_map(maker->assets, maker->impostor.tiles[maker->impostor.tile_count++]);
    return SAND_OK;
}

static sand_Status add_finish(Maker *maker, sand_MaterialDesc *desc) {
    const Vec4 least = maker->likeness->least_finish;
    const Vec4 most = maker->likeness->most_finish;
    const bool occluded = least.x < 1.0f - EVEN;
    const bool mixed = most.y - least.y > EVEN || most.z - least.z > EVEN;
    const bool masked = most.w - least.w > EVEN;
    const sand_Map none = desc->maps[SAND_MAP_TEAM];
    sand_Map map = none;
    if (occluded || mixed || masked) {
        TRY(add_tile(maker, PAINT_FINISH, &map));
    }
    desc->maps[SAND_MAP_OCCLUSION] = occluded ? map : none;
    desc->maps[SAND_MAP_METALLIC_ROUGHNESS] = mixed ? map : none;
    desc->maps[SAND_MAP_TEAM] = masked ? map : none;
    desc->roughness = mixed ? 1.0f : float_clamp(0.5f * (least.y + most.y), 0.0f, 1.0f);
    desc->metallic = mixed ? 1.0f : float_clamp(0.5f * (least.z + most.z), 0.0f, 1.0f);
    desc->team_share = masked ? 1.0f : float_clamp(0.5f * (least.w + most.w), 0.0f, 1.0f);
    desc->team_channel = 3;
    return SAND_OK;
}

static sand_Status make_material(Maker *maker) {
    const float brightest = maker->likeness->brightest;
    sand_MaterialDesc desc = sand_default_material();
    desc.alpha_mode = SAND_ALPHA_MASK;
    desc.two_sided = true;
    desc.emissive = (Vec3){brightest, brightest, brightest};
    TRY(add_finish(maker, &desc));
    TRY(add_tile(maker, PAINT_NORMAL, &desc.maps[SAND_MAP_NORMAL]));
    if (brightest > 0.0f) {
        TRY(add_tile(maker, PAINT_GLOW, &desc.maps[SAND_MAP_EMISSIVE]));
    }
    TRY(add_tile(maker, PAINT_COLOR, &desc.maps[SAND_MAP_BASE_COLOR]));
    desc.alpha_cutoff = sand_cutoff_covering(&maker->tile, maker->likeness->coverage);
    TRY(sand_assets_create_material(maker->assets, &desc, &maker->material));

    maker->assets->material_records.items[maker->material.index].bits.x |= MATERIAL_CARD;

    // Its coverage must not depend on what else is in the sheet.
    Cutout *cutout = &maker->assets->material_records.items[maker->material.index].cutout;
    const float sheet_size = cutout->size_last.x;
    *cutout = sand_cutout_fit(&maker->tile, 1.0f, desc.alpha_cutoff);
    cutout->size_last.x = cutout->size_last.y = sheet_size;
    return SAND_OK;
}

static DraftVertex card_vertex(const Maker *maker, uint32_t index, uint32_t corner) {
    const Card *card = &maker->likeness->cards[index];
    const uint32_t view = index % IMPOSTOR_VIEWS;
    const uint32_t column = view % IMPOSTOR_GRID + corner % 2;
    const uint32_t row = view / IMPOSTOR_GRID + corner / 2;
    const uint32_t normal = pack_direction(sand_impostor_direction(view));
    return (DraftVertex){.position = card->corners[corner],
                         .uvs = {{(float)column / IMPOSTOR_GRID, (float)row / IMPOSTOR_GRID}},
                         .color = UINT32_MAX,
                         .material = maker->material.index,
                         .section = section_key(COVERAGE_MASKED, index),
                         .normal = normal,
                         .tangent = sand_tangent_pack(normal, card->right, false)};
}

static sand_Status make_cards(Maker *maker) {
    static const uint32_t corners[6] = {0, 1, 2, 2, 1, 3};
    Memory *memory = maker->assets->memory;
    for (uint32_t i = 0; i < 4 * IMPOSTOR_CARDS; i++) {
        TRY(ARRAY_PUSH(memory, &maker->draft.vertices, card_vertex(maker, i / 4, i % 4)));
    }
    for (uint32_t i = 0; i < 6 * IMPOSTOR_CARDS; i++) {
        TRY(ARRAY_PUSH(memory, &maker->draft.indices, i / 6 * 4 + corners[i % 6]));
    }
    Layout *layout = &maker->layout;
    TRY(sand_layout_add_level(layout, maker->assets, &maker->draft, 0.0f));
    TRY(ARRAY_PUSH(memory, &layout->mesh.materials, maker->material.index));
    sand_bounds_find(&layout->mesh, &(Deformer){.vertices = layout->vertices.items}, layout->vertices.count);
    return sand_layout_admit(layout, maker->assets, &maker->impostor.cards);
}

static sand_Status make(Maker *maker, Mesh *mesh) {
    Memory *memory = maker->assets->memory;
    maker->likeness = sand_allocate(memory, sizeof *maker->likeness);
    maker->tile.pixels = sand_allocate(memory, maker->tile.size);
    if (!maker->likeness || !maker->tile.pixels) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < mesh->materials.count; i++) {
        TRY(sand_material_unpack(maker->assets, mesh->materials.items[i], UINT32_MAX));
    }
    TRY(sand_sitting_choose(&maker->sitting, maker->assets, mesh));
    TRY(sand_likeness_bake(maker->likeness, maker->assets, mesh, &maker->sitting.pose));
    maker->impostor.error = maker->likeness->error;
    maker->impostor.needs_owner = maker->likeness->most_finish.w > 0.0f;
    TRY(make_material(maker));
    return make_cards(maker);
}

// Cards can be neither seen through nor unlit in parts, and hold no lightmap.
static bool can_be_baked(const Assets *assets, const Mesh *mesh) {
    for (size_t i = 0; i < mesh->materials.count; i++) {
        const word4 bits = assets->material_records.items[mesh->materials.items[i]].bits;
        if ((bits.x & (MATERIAL_BLENDED | MATERIAL_UNLIT)) || (bits.y & 1 << MAP_LIGHT)) {
            return false;
        }
    }
    return true;
}

sand_Status sand_impostor_create(Assets *assets, uint32_t mesh, sand_ImpostorMode mode) {
    Mesh *source = &assets->meshes.items[mesh];
    Maker maker = {.assets = assets,
                   .tile = sand_tile_texture(SAND_COLOR_SRGB),
                   .layout.mesh = {.lod_mode = SAND_LOD_NONE, .is_impostor = true}};
    if (!can_be_baked(assets, source) || !sand_impostor_pays(assets, source, mode, &maker.impostor)) {
        return SAND_OK;
    }
    const sand_Status status = make(&maker, source);
    assets->meshes.items[mesh].impostor = maker.impostor; // The table may have moved.
    if (!HANDLE_NULL(maker.material)) {
        sand_assets_destroy_material(assets, maker.material);
    }
    sand_layout_free(&maker.layout, assets->memory);
    sand_draft_free(&maker.draft, assets->memory);
    ARRAY_FREE(assets->memory, &maker.sitting.bones);
    sand_release(assets->memory, maker.tile.pixels, maker.tile.size);
    sand_release(assets->memory, maker.likeness, sizeof *maker.likeness);
    return status;
}
