#include "cpu/cpu.h"

#include "base/error.h"
#include "base/simd.h"
#include "base/stopwatch.h"
#include "cpu/kernels.h"

typedef struct Kernels {
    const char *name;
    sand_Simd simd;
    sand_Task *pose_section, *shadow_tile, *facets_tile, *picture_tile, *composite_tile;
    PlaceDraws *place_draws;
} Kernels;

typedef struct KeptLayer {
    ARRAY(uint32_t) texels;
    uint32_t width;
} KeptLayer;

struct Cpu {
    Memory *memory;
    const sand_Jobs *jobs;
    const Assets *assets;
    Kernels kernels;

    uint64_t revision; // Of the assets that these three match.
    ARRAY(CpuTexture) textures;
    ARRAY(CpuMesh) meshes;
    ARRAY(int32_t) mapped;

    Posed posed;
    Bins units, solid, blended, casters, cascades[MAX_CASCADES];
    BinScratch bin_scratch;
    SpriteBins sprite_bins;
    ARRAY(KeptLayer) layers; // By slot.
    CpuImages images;
    ShadowAtlas atlas;
    ARRAY(Workspace) workspaces;
};

#define KERNELS(name, bits)                                                                                        \
    ((Kernels){name, SAND_SIMD_##bits, sand_cpu_pose_section_##bits, sand_cpu_shadow_tile_##bits,                  \
               sand_cpu_facets_tile_##bits, sand_cpu_picture_tile_##bits, sand_cpu_composite_tile_##bits,          \
               sand_cpu_place_draws_##bits})

static Kernels choose_kernels(sand_Simd widest) {
#if defined(__x86_64__) && !defined(SAND_NARROW_KERNELS)
    const sand_Simd simd = sand_usable_simd(widest);
    if (simd != SAND_SIMD_128) {
        return simd == SAND_SIMD_512 ? KERNELS("AVX-512", 512) : KERNELS("AVX2", 256);
    }
#else
    (void)widest;
#endif
#ifdef __x86_64__
    return KERNELS("SSE2", 128);
#else
    return KERNELS("NEON", 128);
#endif
}

sand_Status sand_cpu_create(sand_Simd widest, Memory *memory, const sand_Jobs *jobs, const Assets *assets,
                            Cpu **cpu) {
    Cpu *created = sand_allocate(memory, sizeof *created);
    if (!created) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    *created = (Cpu){.memory = memory, .jobs = jobs, .assets = assets, .kernels = choose_kernels(widest)};
    *cpu = created;
    return SAND_OK;
}

void sand_cpu_destroy(Cpu *cpu) {
    Memory *memory = cpu->memory;
    for (size_t i = 0; i < cpu->textures.count; i++) {
        sand_cpu_texture_free(&cpu->textures.items[i], memory);
    }
    for (size_t i = 0; i < cpu->meshes.count; i++) {
        sand_cpu_mesh_free(&cpu->meshes.items[i], memory);
    }
    for (size_t i = 0; i < MAX_CASCADES; i++) {
        sand_bins_free(&cpu->cascades[i], memory);
    }
    for (size_t i = 0; i < cpu->layers.count; i++) {
        ARRAY_FREE(memory, &cpu->layers.items[i].texels);
    }
    ARRAY_FREE(memory, &cpu->layers);
    sand_sprite_bins_free(&cpu->sprite_bins, memory);
    sand_cpu_images_free(&cpu->images, memory);
    sand_posed_free(&cpu->posed, memory);
    sand_bins_free(&cpu->units, memory);
    sand_bins_free(&cpu->solid, memory);
    sand_bins_free(&cpu->blended, memory);
    sand_bins_free(&cpu->casters, memory);
    sand_bin_scratch_free(&cpu->bin_scratch, memory);
    ARRAY_FREE(memory, &cpu->textures);
    ARRAY_FREE(memory, &cpu->meshes);
    ARRAY_FREE(memory, &cpu->mapped);
    ARRAY_FREE(memory, &cpu->atlas.texels);
    ARRAY_FREE(memory, &cpu->atlas.tile_written);
    ARRAY_FREE(memory, &cpu->workspaces);
    sand_release(memory, cpu, sizeof *cpu);
}

const char *sand_cpu_name(const Cpu *cpu) {
    return cpu->kernels.name;
}

static sand_Status follow_assets(Cpu *cpu) {
    const Assets *assets = cpu->assets;
    if (cpu->revision == assets->revision) {
        return SAND_OK;
    }
    TRY(ARRAY_RESIZE_ZEROED(cpu->memory, &cpu->textures, assets->textures.count));
    TRY(ARRAY_RESIZE_ZEROED(cpu->memory, &cpu->meshes, assets->meshes.count));
    TRY(ARRAY_RESIZE(cpu->memory, &cpu->mapped, assets->triangles.count));
    for (size_t i = 0; i < assets->textures.count; i++) {
        TRY(sand_cpu_texture_update(&cpu->textures.items[i], &assets->textures.items[i], cpu->memory));
    }
    for (size_t i = 0; i < assets->meshes.count; i++) {
        TRY(sand_cpu_mesh_update(&cpu->meshes.items[i], &assets->meshes.items[i], assets, cpu->mapped.items));
    }
    cpu->revision = assets->revision;
    return SAND_OK;
}

static sand_Status fit_atlas(ShadowAtlas *atlas, Memory *memory, uint32_t size, uint32_t cascades) {
    if (cascades == 0) {
        return SAND_OK;
    }
    if (atlas->size != size) {
        ARRAY_FREE(memory, &atlas->texels);
        ARRAY_FREE(memory, &atlas->tile_written);
        atlas->size = size;
        // The padding takes reads past the right edge, and keeps a column's texels out of one cache set.
        atlas->pitch = size + 32;
    }
    const size_t rows = (size_t)size * cascades;
    TRY(ARRAY_RESIZE_ZEROED(memory, &atlas->tile_written, rows * size / TILE_PIXELS));
    return ARRAY_RESIZE_ZEROED(memory, &atlas->texels, rows * atlas->pitch);
}

static sand_Status bin_packet(Cpu *cpu, const FramePacket *packet) {
    const BinInput input = {
        packet, cpu->assets, cpu->memory, cpu->jobs, &cpu->posed, &cpu->bin_scratch, cpu->kernels.place_draws};
    const uint32_t cascades = (uint32_t)packet->constants.shadows.x;
    const uint32_t size = (uint32_t)packet->constants.shadows.y;
    TRY(fit_atlas(&cpu->atlas, cpu->memory, size, cascades));
    for (uint32_t i = 0; i < cascades; i++) {
        TRY(sand_bins_build(&cpu->cascades[i], &input, &packet->cascades[i], size, size, false));
    }
    if (sand_sun_mask_kind(&packet->constants) != SUN_MASK_NONE) {
        TRY(sand_bins_build(&cpu->casters, &input, &packet->casters, packet->width, packet->height, false));
    }
    TRY(sand_sprite_bins_build(&cpu->sprite_bins, cpu->memory, packet));
    TRY(sand_bins_build(&cpu->units, &input, &packet->units, packet->width, packet->height, true));
    TRY(sand_bins_build(&cpu->solid, &input, &packet->solid, packet->width, packet->height, true));
    return sand_bins_build(&cpu->blended, &input, &packet->blended, packet->width, packet->height, true);
}

static Sheet find_layer(const Cpu *cpu, Layer layer) {
    const KeptLayer *kept = layer.shown ? &cpu->layers.items[layer.slot] : &(KeptLayer){0};
    return (Sheet){.width = kept->width, .texels = kept->texels.items};
}

static CpuFrame describe_frame(const Cpu *cpu, const FramePacket *packet, const sand_Pixels *target) {
    return (CpuFrame){
        .constants = packet->constants,
        .vertices = cpu->assets->vertices.items,
        .triangles = cpu->assets->triangles.items,
        .materials = cpu->assets->material_records.items,
        .instances = packet->instances,
        .earlier = packet->earlier,
        .bones = packet->bones,
        .lights = packet->lights,
        .light_bits = (const int32_t *)packet->light_bits,
        .assets = cpu->assets,
        .textures = cpu->textures.items,
        .meshes = cpu->meshes.items,
        .poses = packet->poses,
        .posed = &cpu->posed,
        .mapped = cpu->mapped.items,
        .fog = packet->fog,
        .environment = packet->environment,
        .zones = packet->zones,
        .pictures = packet->pictures.texels,
        .stealth = packet->stealth,
        .units = &cpu->units,
        .solid = &cpu->solid,
        .blended = &cpu->blended,
        .cascades = cpu->cascades,
        .read_regions = packet->read_regions,
        .casters = &cpu->casters,
        .planes = packet->planes,
        .sun_rays = packet->cascades[0].rays,
        .atlas = &cpu->atlas,
        .particles = packet->particles,
        .sprites = packet->sprites,
        .sprite_bins = &cpu->sprite_bins,
        .sprite_texture = packet->sprite_texture,
        .layer = find_layer(cpu, packet->layer),
        .passes = &packet->passes,
        .target = *target,
        .workspaces = cpu->workspaces.items,
    };
}

// A tile runs through several stages, so they share the elapsed time as they shared the threads' time.
static void share_out_time(Cpu *cpu, double elapsed_ms, sand_Stats *stats) {
    double totals[SAND_STAGE_COUNT] = {0};
    double sum = 0.0;
    for (size_t worker = 0; worker < cpu->workspaces.count; worker++) {
        double *stage_ms = cpu->workspaces.items[worker].stage_ms;
        for (int stage = 0; stage < SAND_STAGE_COUNT; stage++) {
            totals[stage] += stage_ms[stage];
            sum += stage_ms[stage];
            stage_ms[stage] = 0.0;
        }
    }
    for (int stage = 0; stage < SAND_STAGE_COUNT && sum > 0.0; stage++) {
        stats->stage_ms[stage] += elapsed_ms * totals[stage] / sum;
    }
}

static sand_Status find_images(Cpu *cpu, const FramePacket *packet, CpuFrame *frame) {
    if (packet->passes.count > 0) {
        TRY(sand_cpu_images_reserve(&cpu->images, cpu->memory, packet));
        frame->radiance = sand_cpu_image(&cpu->images, (PassImage){SLOT_RADIANCE, packet->width, packet->height});
        frame->picture = sand_cpu_image(&cpu->images, packet->passes.picture);
        frame->glow = sand_cpu_image(&cpu->images, packet->passes.glow);
        frame->facets = sand_cpu_image(&cpu->images, packet->passes.facets);
        frame->occlusion = sand_cpu_image(&cpu->images, packet->passes.occlusion);
        frame->sun = sand_cpu_image(&cpu->images, packet->passes.sun);
        frame->soft_sun = sand_cpu_image(&cpu->images, packet->passes.soft_sun);
        frame->motion = sand_cpu_image(&cpu->images, packet->passes.motion);
        frame->kept_ids = cpu->images.ids.items;
    }
    return SAND_OK;
}

static sand_Status draw_packet(Cpu *cpu, const FramePacket *packet, const sand_Pixels *target, sand_Stats *stats) {
    Stopwatch watch = stopwatch_start();
    TRY(ARRAY_RESIZE_ZEROED(cpu->memory, &cpu->workspaces, cpu->jobs->worker_count));
    TRY(follow_assets(cpu));
    TRY(sand_posed_plan(&cpu->posed, cpu->assets, packet));
    CpuFrame frame = describe_frame(cpu, packet, target);
    sand_run(cpu->jobs, cpu->kernels.pose_section, &frame, (uint32_t)cpu->posed.sections.count);
    TRY(bin_packet(cpu, packet));
    TRY(find_images(cpu, packet, &frame));
    stats->stage_ms[SAND_STAGE_UPLOAD] += stopwatch_lap(&watch);

    const uint32_t shadow_tiles =
        (uint32_t)packet->constants.shadows.x * cpu->cascades[0].columns * cpu->cascades[0].rows;
    sand_run(cpu->jobs, cpu->kernels.shadow_tile, &frame, shadow_tiles);
    stats->stage_ms[SAND_STAGE_SHADOWS] += stopwatch_lap(&watch);

    const ImagePasses *passes = &packet->passes;
    const uint32_t tiles = cpu->solid.columns * cpu->solid.rows;
    if (passes->before_shading > 0) {
        sand_run(cpu->jobs, cpu->kernels.facets_tile, &frame, tiles);
        sand_cpu_run_passes(&cpu->images, passes->items, passes->before_shading, cpu->jobs, cpu->kernels.simd);
        stats->stage_ms[SAND_STAGE_OCCLUSION] += stopwatch_lap(&watch);
    }
    sand_run(cpu->jobs, cpu->kernels.picture_tile, &frame, tiles);
    share_out_time(cpu, stopwatch_lap(&watch), stats);
    if (passes->count > passes->before_shading) {
        sand_cpu_run_passes(&cpu->images, &passes->items[passes->before_shading],
                            passes->count - passes->before_shading, cpu->jobs, cpu->kernels.simd);
        stats->stage_ms[SAND_STAGE_POST] += stopwatch_lap(&watch);
        frame.constants = sand_picture_constants(packet);
        sand_run(cpu->jobs, cpu->kernels.composite_tile, &frame,
                 divide_up(target->width, TILE_SIZE) * divide_up(target->height, TILE_SIZE));
        share_out_time(cpu, stopwatch_lap(&watch), stats);
    }
    return SAND_OK;
}

static sand_Status draw_layer(Cpu *cpu, Layer layer, sand_Stats *stats) {
    const uint32_t width = layer.source->width;
    const uint32_t height = layer.source->height;
    TRY(ARRAY_RESIZE_ZEROED(cpu->memory, &cpu->layers, SDL_max(cpu->layers.count, layer.slot + 1)));
    KeptLayer *kept = &cpu->layers.items[layer.slot];
    TRY(ARRAY_RESIZE(cpu->memory, &kept->texels, (size_t)width * height));
    kept->width = width;
    const sand_Pixels pixels = {(uint8_t *)kept->texels.items, width, height, 4 * (size_t)width, SAND_PIXELS_RGBA};
    return draw_packet(cpu, layer.source, &pixels, stats);
}

sand_Status sand_cpu_draw(Cpu *cpu, const FramePacket *packet, const sand_Pixels *target, sand_Stats *stats) {
    if (packet->layer.source) {
        TRY(draw_layer(cpu, packet->layer, stats));
    }
    return draw_packet(cpu, packet, target, stats);
}
