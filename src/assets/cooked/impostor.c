// An impostor's tiles are stored by themselves, and find new places in the sheets of whoever reads them.
#include "assets/impostors/impostor.h"
#include "assets/animation/binding.h"
#include "assets/cooked/layouts.h"
#include "assets/impostors/tiles.h"
#include "assets/ownership.h"

#include <float.h>

// The cards' material, with a tile's number or NO_TILE in place of each texture.
typedef struct CardPaint {
    Material material;
    MaterialRecord record;
} CardPaint;

enum { NO_TILE = IMPOSTOR_TILES };

static void code_rule(Coder *coder, Impostor *impostor, uint32_t level_count, uint32_t *tile_count) {
    CODE_FLOATS(coder, impostor->error, 0, INFINITY, "its impostor's error");
    CODE_FLOATS(coder, impostor->cheap_from, 0, INFINITY, "its impostor's break-even");
    CODE_NUMBER(coder, impostor->last_level, 0, level_count - 1, "its impostor's last level");
    sand_code_bool(coder, &impostor->needs_owner);
    CODE_NUMBER(coder, *tile_count, 1, IMPOSTOR_TILES, "its impostor's count of tiles");
}

static void code_tile(Coder *coder, Texture *tile) {
    CODE_NUMBER(coder, tile->color_space, 0, SAND_COLOR_LINEAR, "a tile's colour space");
    sand_code_bytes(coder, tile->pixels, tile->size);
}

static void code_paint(Coder *coder, CardPaint *paint, uint32_t tile_count) {
    sand_code_material(coder, &paint->material, &paint->record);
    for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
        uint32_t *tile = &paint->material.textures[kind];
        sand_code_u32(coder, tile);
        EXPECT(coder, *tile < tile_count || *tile == NO_TILE, "its impostor has no tile %u", *tile);
    }
    EXPECT(coder, paint->material.alpha_mode == SAND_ALPHA_MASK && (paint->record.bits.x & MATERIAL_TWO_SIDED),
           "its impostor is not masked and two-sided");
}

static sand_Status make_tile(Memory *memory, Texture *tile) {
    *tile = sand_tile_texture(SAND_COLOR_SRGB);
    tile->pixels = sand_allocate(memory, tile->size);
    return tile->pixels ? SAND_OK : SAND_ERROR_OUT_OF_MEMORY;
}

static CardPaint paint_of(const Assets *assets, const Impostor *impostor) {
    const uint32_t index = assets->meshes.items[impostor->cards.index].materials.items[0];
    CardPaint paint = {assets->materials.items[index], assets->material_records.items[index]};
    for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
        const MapTransform *used = &paint.record.maps[kind];
        uint32_t found = NO_TILE;
        for (uint32_t i = 0; i < impostor->tile_count; i++) {
            const sand_Map map = sand_tile_map(assets, impostor->tiles[i]);
            if (map.texture.index == paint.material.textures[kind] && map.offset.x == used->u_row.z &&
                map.offset.y == used->v_row.z) {
                found = i;
            }
        }
        paint.material.textures[kind] = found;
    }
    return paint;
}

void sand_write_impostor(Coder *coder, const Assets *assets, const Mesh *mesh) {
    Impostor impostor = mesh->impostor;
    bool present = !HANDLE_NULL(impostor.cards);
    sand_code_bool(coder, &present);
    if (!present) {
        return;
    }
    code_rule(coder, &impostor, mesh->level_count, &impostor.tile_count);
    Texture tile = {0};
    ATTEMPT(coder, make_tile(coder->memory, &tile));
    for (uint32_t i = 0; i < impostor.tile_count && sand_coding(coder); i++) {
        sand_tile_read(assets, impostor.tiles[i], &tile);
        code_tile(coder, &tile);
    }
    sand_release(coder->memory, tile.pixels, tile.size);
    CardPaint paint = paint_of(assets, &impostor);
    code_paint(coder, &paint, impostor.tile_count);
    sand_write_geometry(coder, assets, &assets->meshes.items[impostor.cards.index]);
}

static void read_tiles(Coder *coder, Assets *assets, uint32_t count, Impostor *impostor) {
    Texture tile = {0};
    ATTEMPT(coder, make_tile(coder->memory, &tile));
    while (impostor->tile_count < count && sand_coding(coder)) {
        code_tile(coder, &tile);
        ATTEMPT(coder, sand_tile_add(assets, &tile, &impostor->tiles[impostor->tile_count]));
        impostor->tile_count += sand_coding(coder);
    }
    sand_release(coder->memory, tile.pixels, tile.size);
}

static sand_Status admit_paint(Assets *assets, const Impostor *impostor, CardPaint paint, sand_Material *material) {
    paint.record.bits.x |= MATERIAL_CARD;
    for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
        const uint32_t tile = paint.material.textures[kind];
        paint.material.textures[kind] = NONE;
        if (tile != NO_TILE) {
            const sand_Map map = sand_tile_map(assets, impostor->tiles[tile]);
            paint.material.textures[kind] = map.texture.index;
            paint.record.maps[kind] = sand_map_transform(&map);
        }
    }
    return sand_material_admit(assets, paint.material, &paint.record, material);
}

static void read_cards(Coder *coder, Assets *assets, uint32_t material, sand_Mesh *cards) {
    Layout layout = {.mesh = {.is_impostor = true, .skeleton.bone_count = 1}};
    ATTEMPT(coder, ARRAY_PUSH(coder->memory, &layout.mesh.materials, material));
    sand_read_geometry(coder, assets, &layout);
    EXPECT(coder, layout.mesh.level_count == 1 && layout.mesh.sections.count == IMPOSTOR_CARDS,
           "its impostor does not have %d cards", IMPOSTOR_CARDS);
    ATTEMPT(coder, sand_layout_admit(&layout, assets, cards));
    sand_layout_free(&layout, coder->memory);
}

void sand_read_impostor(Coder *coder, Assets *assets, uint32_t mesh) {
    bool present = false;
    sand_code_bool(coder, &present);
    if (!present) {
        return;
    }
    Impostor impostor = {0};
    uint32_t tile_count = 0;
    CardPaint paint = {0};
    sand_Material material = {0};
    code_rule(coder, &impostor, assets->meshes.items[mesh].level_count, &tile_count);
    read_tiles(coder, assets, tile_count, &impostor);
    code_paint(coder, &paint, tile_count);
    ATTEMPT(coder, admit_paint(assets, &impostor, paint, &material));
    read_cards(coder, assets, material.index, &impostor.cards);
    assets->meshes.items[mesh].impostor = impostor;
    if (!HANDLE_NULL(material)) {
        sand_assets_destroy_material(assets, material);
    }
}
