#include "gpu/pages.h"

#include "base/error.h"

_Static_assert(PAGE_SLOTS >= MAP_COUNT && PAGE_SLOTS <= 1 << SLOT_BITS, "a page must hold any one material");

typedef struct Packer {
    Pages *pages;
    Memory *memory;
    const Assets *assets;
} Packer;

// Adds the maps that the page lacks, or changes nothing and returns false if they do not all fit.
static bool fit_material(Page *page, const Material *material, int *slots) {
    Page filled = *page;
    *slots = 0;
    for (uint32_t map = 0; map < MAP_COUNT; map++) {
        const uint32_t texture = material->textures[map];
        if (texture == NONE) {
            continue;
        }
        uint32_t slot = 0;
        while (slot < filled.texture_count && filled.textures[slot] != texture) {
            slot++;
        }
        if (slot == PAGE_SLOTS) {
            return false;
        }
        if (slot == filled.texture_count) {
            filled.textures[filled.texture_count++] = texture;
        }
        *slots |= (int)(slot << (SLOT_BITS * map));
    }
    *page = filled;
    return true;
}

static sand_Status place_material(const Packer *packer, uint32_t index) {
    Pages *pages = packer->pages;
    Placement *placement = &pages->placements.items[index];
    if (placement->page >= 0) {
        return SAND_OK;
    }
    if (!sand_material_has_maps(packer->assets, index)) {
        placement->page = 0;
        return SAND_OK;
    }
    const Material *material = &packer->assets->materials.items[index];
    while (!fit_material(&pages->list.items[pages->list.count - 1], material, &placement->slots)) {
        TRY(ARRAY_PUSH(packer->memory, &pages->list, (Page){0}));
    }
    placement->page = (int)pages->list.count - 1;
    return SAND_OK;
}

// Places the materials that are read while rasterising: the masked and the blended.
static sand_Status place_drawn(const Packer *packer, const DrawList *list) {
    for (uint32_t index = 0; index < list->batch_count; index++) {
        const Section *section = sand_batch_section(packer->assets, &list->batches[index]);
        if (section->coverage != COVERAGE_OPAQUE) {
            TRY(place_material(packer, section->material));
        }
    }
    return SAND_OK;
}

static sand_Status place_solid_material(const Packer *packer, uint32_t index) {
    Pages *pages = packer->pages;
    TRY(place_material(packer, index));
    pages->list.items[pages->placements.items[index].page].solid = true;
    return SAND_OK;
}

static sand_Status place_solid_batch(const Packer *packer, const Batch *batch) {
    const Assets *assets = packer->assets;
    const Section *section = sand_batch_section(assets, batch);
    if (section->coverage != COVERAGE_OPAQUE) {
        return place_solid_material(packer, section->material);
    }
    // An opaque section may have any of its mesh's opaque materials.
    const Mesh *mesh = &assets->meshes.items[batch->mesh];
    for (size_t index = 0; index < mesh->materials.count; index++) {
        const uint32_t material = mesh->materials.items[index];
        if (assets->materials.items[material].alpha_mode == SAND_ALPHA_OPAQUE) {
            TRY(place_solid_material(packer, material));
        }
    }
    return SAND_OK;
}

static sand_Status place_solid_list(const Packer *packer, const DrawList *list) {
    for (uint32_t index = 0; index < list->batch_count; index++) {
        TRY(place_solid_batch(packer, &list->batches[index]));
    }
    return SAND_OK;
}

// The terrain's own material has no maps, and so is on page 0. Its layers go there before anything else can.
static sand_Status place_terrain(const Packer *packer, const FramePacket *packet) {
    _Static_assert(3 * TERRAIN_LAYERS <= PAGE_SLOTS, "a page must hold all of the terrain's maps");
    for (int layer = 0; layer < TERRAIN_LAYERS && packet->terrain; layer++) {
        TRY(place_material(packer, (uint32_t)packet->constants.terrain.layers[layer].material.x));
    }
    return SAND_OK;
}

sand_Status sand_pages_pack(Pages *pages, Memory *memory, const Assets *assets, const FramePacket *packet) {
    pages->list.count = 0;
    TRY(ARRAY_PUSH(memory, &pages->list, (Page){.solid = true}));
    TRY(ARRAY_RESIZE(memory, &pages->placements, assets->materials.count));
    for (size_t index = 0; index < pages->placements.count; index++) {
        pages->placements.items[index] = (Placement){.page = -1};
    }

    // A change of page ends a multi-draw, so the materials that draws need go first, to share as few as can be.
    const Packer packer = {pages, memory, assets};
    TRY(place_terrain(&packer, packet));
    TRY(place_drawn(&packer, &packet->blended));
    TRY(place_drawn(&packer, &packet->units));
    TRY(place_drawn(&packer, &packet->solid));
    for (int cascade = 0; cascade < packet->constants.shadows.x; cascade++) {
        TRY(place_drawn(&packer, &packet->cascades[cascade]));
    }
    TRY(place_drawn(&packer, &packet->casters));
    TRY(place_solid_list(&packer, &packet->units));
    return place_solid_list(&packer, &packet->solid);
}

void sand_pages_free(Pages *pages, Memory *memory) {
    ARRAY_FREE(memory, &pages->list);
    ARRAY_FREE(memory, &pages->placements);
}
