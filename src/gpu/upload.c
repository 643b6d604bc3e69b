// The stage that hands the device any new assets, and then the frame's tables.
#include "assets/environment/environment_map.h"
#include "gpu/commands.h"

enum { KEPT_TRANSFER_BYTES = 16 << 20, KEPT_CORNERS = 1 << 15 };

typedef struct TableSource {
    SDL_GPUBufferUsageFlags usage;
    const void *data;
    size_t size;
    size_t room; // Kept free after the data.
} TableSource;

// A map goes up when a frame first uses it, and stays until it is destroyed.
static sand_Status upload_environment(Gpu *gpu, Staging *staging, const FramePacket *packet) {
    for (size_t slot = 0; slot < gpu->environment_sheets.count; slot++) {
        if (gpu->assets->environment_maps.items[slot].serial == 0) {
            sand_image_free(&gpu->device, &gpu->environment_sheets.items[slot].image);
        }
    }
    return sand_sheets_update(&gpu->environment_sheets, staging, gpu->memory, &(SheetStack){{packet->environment}});
}

// Assets have a transfer buffer of their own, so that loading a level does not swell the one that frames cycle. It
// is let go at once, with the working space, unless a terrain's chunks will need both whenever the camera moves.
static sand_Status upload_assets(Gpu *gpu, SDL_GPUCopyPass *pass, const FramePacket *packet) {
    Staging staging = {&gpu->device, gpu->jobs, pass, &gpu->asset_upload, 0};
    sand_Status status = sand_mirror_update(&gpu->mirror, &staging, gpu->memory, gpu->assets);
    if (status == SAND_OK) {
        status = upload_environment(gpu, &staging, packet);
    }
    if (!packet->terrain || gpu->asset_upload.capacity > KEPT_TRANSFER_BYTES ||
        gpu->mirror.raster.corners.capacity > KEPT_CORNERS) {
        sand_transfer_free(&gpu->device, &gpu->asset_upload);
        sand_raster_section_free(&gpu->mirror.raster, gpu->memory);
    }
    return status;
}

static sand_Status upload_tables(Gpu *gpu, SDL_GPUCopyPass *pass, const FramePacket *packet) {
    const Draws *draws = &gpu->draws;
    const size_t entry_bytes = packet->entry_count * sizeof(uint32_t);
    const size_t blended_bytes = ARRAY_BYTES(&draws->blended_entries);
    const size_t plane_bytes = packet->planes ? packet->instance_count * sizeof(CasterPlane) : 0;
    const size_t light_bit_bytes = packet->light_bit_words * sizeof(uint32_t);
    const size_t placement_bytes = ARRAY_BYTES(&gpu->pages.placements);
    const size_t particle_bytes = packet->particles.count * sizeof(Particle);
    const size_t bin_bytes = packet->particles.bin_words * sizeof(uint32_t);
    const TableSource sources[FRAME_TABLE_COUNT] = {
        [FRAME_INSTANCES] = {TABLE_USAGE, packet->instances, packet->instance_count * sizeof(Instance), 0},
        [FRAME_EARLIER] = {TABLE_USAGE, packet->earlier,
                           packet->earlier ? packet->instance_count * sizeof(Instance) : 0, 0},
        [FRAME_LIGHTS] = {TABLE_USAGE, packet->lights, packet->light_count * sizeof(LightRecord), 0},
        [FRAME_LIGHT_BITS] = {TABLE_USAGE, packet->light_bits, light_bit_bytes, placement_bytes},
        [FRAME_BONES] = {TABLE_USAGE, packet->bones, packet->bone_count * sizeof(Bone), 0},
        [FRAME_PARTICLES] = {TABLE_USAGE, packet->particles.items, particle_bytes, bin_bytes + sizeof(word4)},
        [FRAME_ENTRIES] = {SDL_GPU_BUFFERUSAGE_VERTEX | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ, packet->entries,
                           entry_bytes, blended_bytes + plane_bytes},
        [FRAME_FINE_BATCHES] = {TABLE_USAGE, draws->fine.batches.items, ARRAY_BYTES(&draws->fine.batches), 0},
        [FRAME_COMMANDS] = {SDL_GPU_BUFFERUSAGE_INDIRECT, draws->commands.items, ARRAY_BYTES(&draws->commands), 0},
        [FRAME_SPRITES] = {SDL_GPU_BUFFERUSAGE_VERTEX, packet->sprites, packet->sprite_count * sizeof(Sprite), 0},
    };
    const SheetStack fog = sand_fog_stack(packet);
    size_t total = sand_sheets_stale_bytes(&gpu->fog_sheets, &fog);
    for (FrameTable table = 0; table < FRAME_TABLE_COUNT; table++) {
        const size_t size = sources[table].size + sources[table].room;
        TRY(sand_buffer_reserve(&gpu->device, &gpu->tables[table], sources[table].usage, size, NULL));
        total += size + UPLOAD_ALIGNMENT;
    }
    TRY(sand_transfer_reserve(&gpu->device, &gpu->upload, SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, total));

    Staging staging = {&gpu->device, gpu->jobs, pass, &gpu->upload, 0};
    TRY(sand_sheets_update(&gpu->fog_sheets, &staging, gpu->memory, &fog));
    for (FrameTable table = 0; table < FRAME_TABLE_COUNT; table++) {
        TRY(sand_upload_buffer(&staging, &gpu->tables[table], 0, sources[table].data, sources[table].size));
    }
    TRY(sand_upload_buffer(&staging, &gpu->tables[FRAME_PARTICLES], particle_bytes, packet->particles.bins,
                           bin_bytes));
    TRY(sand_upload_buffer(&staging, &gpu->tables[FRAME_LIGHT_BITS], light_bit_bytes, gpu->pages.placements.items,
                           placement_bytes));
    TRY(sand_upload_buffer(&staging, &gpu->tables[FRAME_ENTRIES], entry_bytes + blended_bytes, packet->planes,
                           plane_bytes));
    return sand_upload_buffer(&staging, &gpu->tables[FRAME_ENTRIES], entry_bytes, draws->blended_entries.items,
                              blended_bytes);
}

sand_Status sand_record_upload(Recording *recording) {
    Gpu *gpu = recording->gpu;
    TRY(sand_pages_pack(&gpu->pages, gpu->memory, gpu->assets, recording->packet));
    TRY(sand_draws_build(&gpu->draws, gpu->memory, gpu->assets, &gpu->pages, recording->packet,
                         gpu->pipelines.depth_readable));
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(recording->output.commands);
    if (!pass) {
        return DEVICE_FAILURE("begin the upload");
    }
    sand_Status status = upload_assets(gpu, pass, recording->packet);
    if (status == SAND_OK) {
        status = upload_tables(gpu, pass, recording->packet);
    }
    SDL_EndGPUCopyPass(pass);
    return status;
}
