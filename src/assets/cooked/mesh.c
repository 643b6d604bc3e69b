#include "assets/cooked/layouts.h"

sand_Status sand_write_mesh(const Assets *assets, uint32_t mesh, const sand_Guid *links, Blob *blob) {
    Mesh *item = &assets->meshes.items[mesh];
    Coder coder = sand_start_writing(assets->memory, COOKED_MESH, links, item->materials.count, blob);
    sand_code_skeleton(&coder, &item->skeleton);
    sand_code_fittings(&coder, item);
    sand_write_geometry(&coder, assets, item);
    sand_write_impostor(&coder, assets, item);
    return coder.status;
}

sand_Status sand_read_mesh(Assets *assets, const Cooked *cooked, const uint32_t *linked, sand_Mesh *mesh) {
    Layout layout = {0};
    Coder coder = sand_start_reading(assets->memory, COOKED_MESH, cooked);
    for (uint32_t i = 0; i < cooked->link_count; i++) {
        EXPECT(&coder, !guid_is_none(cooked->links[i]), "link %u names no material", i);
        ATTEMPT(&coder, ARRAY_PUSH(assets->memory, &layout.mesh.materials, linked[i]));
    }
    sand_code_skeleton(&coder, &layout.mesh.skeleton);
    sand_code_fittings(&coder, &layout.mesh);
    sand_read_geometry(&coder, assets, &layout);
    sand_Mesh made = {0};
    ATTEMPT(&coder, sand_layout_admit(&layout, assets, &made));
    sand_layout_free(&layout, assets->memory);
    TRY(coder.status);

    sand_read_impostor(&coder, assets, made.index);
    if (sand_coder_finish(&coder) != SAND_OK) {
        sand_assets_destroy_mesh(assets, made);
        return coder.status;
    }
    *mesh = made;
    return SAND_OK;
}
