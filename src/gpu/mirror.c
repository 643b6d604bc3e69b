#include "gpu/mirror.h"

#include "gpu/textures.h"

static sand_Status find_sampler(Mirror *mirror, Device *device, const Texture *texture, SDL_GPUSampler **found) {
    static const SDL_GPUSamplerAddressMode address_modes[WRAP_COUNT] = {
        [SAND_WRAP_REPEAT] = SDL_GPU_SAMPLERADDRESSMODE_REPEAT,
        [SAND_WRAP_CLAMP] = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
        [SAND_WRAP_MIRROR] = SDL_GPU_SAMPLERADDRESSMODE_MIRRORED_REPEAT,
    };
    SDL_GPUSampler **sampler =
        &mirror->samplers[(texture->magnify * WRAP_COUNT + texture->wrap_u) * WRAP_COUNT + texture->wrap_v];
    if (!*sampler) {
        const SDL_GPUSamplerCreateInfo info = {
            .min_filter = SDL_GPU_FILTER_LINEAR,
            .mag_filter = texture->magnify == SAND_FILTER_NEAREST ? SDL_GPU_FILTER_NEAREST : SDL_GPU_FILTER_LINEAR,
            .mipmap_mode = SDL_GPU_SAMPLERMIPMAPMODE_LINEAR,
            .address_mode_u = address_modes[texture->wrap_u],
            .address_mode_v = address_modes[texture->wrap_v],
            .max_lod = MAX_MIPS,
        };
        *sampler = SDL_CreateGPUSampler(device->handle, &info);
    }
    *found = *sampler;
    return *sampler ? SAND_OK : DEVICE_FAILURE("create a sampler");
}

static sand_Status update_texture(Mirror *mirror, Staging *staging, Memory *memory, MirrorTexture *copy,
                                  const Texture *texture) {
    if (texture->serial != 0 && texture->serial == copy->serial) {
        return SAND_OK;
    }
    sand_image_free(staging->device, &copy->image);
    copy->serial = 0;
    if (texture->serial == 0) {
        return SAND_OK;
    }
    TRY(find_sampler(mirror, staging->device, texture, &copy->sampler));
    TRY(sand_upload_texture(staging, memory, texture, &copy->image));
    copy->serial = texture->serial;
    return SAND_OK;
}

static sand_Status update_textures(Mirror *mirror, Staging *staging, Memory *memory, const Assets *assets) {
    uint8_t zeros[4] = {0};
    const Texture blank = {
        .serial = 1, .magnify = SAND_FILTER_NEAREST, .mip_count = 1, .mips = {{1, 1, 0}}, .pixels = zeros};
    TRY(update_texture(mirror, staging, memory, &mirror->blank, &blank));
    TRY(ARRAY_RESIZE_ZEROED(memory, &mirror->textures, assets->textures.count));
    for (size_t index = 0; index < assets->textures.count; index++) {
        TRY(update_texture(mirror, staging, memory, &mirror->textures.items[index],
                           &assets->textures.items[index]));
    }
    return SAND_OK;
}

static sand_Status upload_range(Staging *staging, const Buffer *buffer, const void *table, size_t item_size,
                                Range range) {
    const size_t offset = range.first * item_size;
    return sand_upload_buffer(staging, buffer, offset, (const char *)table + offset, range.count * item_size);
}

static const size_t RASTER_VERTEX_BYTES = RASTER_VERTICES_PER_TRIANGLE * sizeof(RasterVertex);
static const size_t RASTER_INDEX_BYTES = RASTER_INDICES_PER_TRIANGLE * sizeof(uint32_t);

static sand_Status upload_mesh(Mirror *mirror, Staging *staging, Memory *memory, const Assets *assets,
                               const Mesh *mesh, RasterSection *raster) {
    TRY(upload_range(staging, &mirror->vertices, assets->vertices.items, sizeof(Vertex), mesh->vertices));
    TRY(upload_range(staging, &mirror->triangles, assets->triangles.items, sizeof(Triangle), mesh->triangles));
    for (size_t index = 0; index < mesh->sections.count; index++) {
        const Section *section = &mesh->sections.items[index];
        TRY(sand_raster_section_build(raster, memory, assets, mesh, section));
        TRY(sand_upload_buffer(staging, &mirror->raster_vertices, section->first_triangle * RASTER_VERTEX_BYTES,
                               raster->vertices.items, ARRAY_BYTES(&raster->vertices)));
        TRY(sand_upload_buffer(staging, &mirror->raster_indices, section->first_triangle * RASTER_INDEX_BYTES,
                               raster->indices.items, ARRAY_BYTES(&raster->indices)));
    }
    return SAND_OK;
}

static sand_Status update_meshes(Mirror *mirror, Staging *staging, Memory *memory, const Assets *assets,
                                 RasterSection *raster) {
    Device *device = staging->device;
    SDL_GPUCopyPass *pass = staging->pass;
    const size_t triangle_count = assets->triangles.count;
    TRY(sand_buffer_reserve(device, &mirror->vertices, TABLE_USAGE, ARRAY_BYTES(&assets->vertices), pass));
    TRY(sand_buffer_reserve(device, &mirror->triangles, TABLE_USAGE, ARRAY_BYTES(&assets->triangles), pass));
    TRY(sand_buffer_reserve(device, &mirror->raster_vertices, SDL_GPU_BUFFERUSAGE_VERTEX,
                            triangle_count * RASTER_VERTEX_BYTES, pass));
    TRY(sand_buffer_reserve(device, &mirror->raster_indices, SDL_GPU_BUFFERUSAGE_INDEX,
                            triangle_count * RASTER_INDEX_BYTES, pass));

    TRY(ARRAY_RESIZE_ZEROED(memory, &mirror->mesh_serials, assets->meshes.count));
    for (size_t index = 0; index < assets->meshes.count; index++) {
        const Mesh *mesh = &assets->meshes.items[index];
        if (mesh->serial != 0 && mesh->serial != mirror->mesh_serials.items[index]) {
            TRY(upload_mesh(mirror, staging, memory, assets, mesh, raster));
        }
        mirror->mesh_serials.items[index] = mesh->serial;
    }
    return SAND_OK;
}

// Materials are small, so their table goes up whole.
static sand_Status update_materials(Mirror *mirror, Staging *staging, const Assets *assets) {
    const size_t size = ARRAY_BYTES(&assets->material_records);
    TRY(sand_buffer_reserve(staging->device, &mirror->materials, TABLE_USAGE, size, NULL));
    return sand_upload_buffer(staging, &mirror->materials, 0, assets->material_records.items, size);
}

sand_Status sand_mirror_update(Mirror *mirror, Staging *staging, Memory *memory, const Assets *assets) {
    if (mirror->filled && mirror->revision == assets->revision) {
        return SAND_OK;
    }
    TRY(update_textures(mirror, staging, memory, assets));
    TRY(update_materials(mirror, staging, assets));
    TRY(update_meshes(mirror, staging, memory, assets, &mirror->raster));
    mirror->filled = true;
    mirror->revision = assets->revision;
    return SAND_OK;
}

void sand_mirror_free(Mirror *mirror, Device *device, Memory *memory) {
    for (size_t index = 0; index < mirror->textures.count; index++) {
        sand_image_free(device, &mirror->textures.items[index].image);
    }
    sand_image_free(device, &mirror->blank.image);
    for (uint32_t index = 0; index < SAMPLER_COUNT; index++) {
        if (mirror->samplers[index]) {
            SDL_ReleaseGPUSampler(device->handle, mirror->samplers[index]);
        }
    }
    sand_buffer_free(device, &mirror->vertices);
    sand_buffer_free(device, &mirror->triangles);
    sand_buffer_free(device, &mirror->materials);
    sand_buffer_free(device, &mirror->raster_vertices);
    sand_buffer_free(device, &mirror->raster_indices);
    sand_raster_section_free(&mirror->raster, memory);
    ARRAY_FREE(memory, &mirror->textures);
    ARRAY_FREE(memory, &mirror->mesh_serials);
}
