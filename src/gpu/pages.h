// SDL has no bindless textures, so each frame the maps of the materials in use are packed into pages that can be
// bound at once. All of a material's maps lie on one page.
#pragma once

#include "frame/packet.h"
#include "gpu/shaders/interface.h"

typedef struct Page {
    uint32_t textures[PAGE_SLOTS]; // Indices into Assets.textures.
    uint32_t texture_count;
    bool solid; // The visibility buffer may show one of its materials.
} Page;

// Zeroed is empty.
typedef struct Pages {
    ARRAY(Page) list;            // Page 0 always exists, and also has the materials without maps.
    ARRAY(Placement) placements; // By material. The page is -1 for one that the frame does not use.
} Pages;

sand_Status sand_pages_pack(Pages *pages, Memory *memory, const Assets *assets, const FramePacket *packet);
void sand_pages_free(Pages *pages, Memory *memory);

static inline bool sand_material_has_maps(const Assets *assets, uint32_t material) {
    return assets->material_records.items[material].bits.y != 0;
}
