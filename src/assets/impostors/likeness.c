#include "assets/impostors/likeness.h"

#include "assets/impostors/portrait.h"
#include "base/color.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

// A finer level than this adds only time.
enum { MOST_TRIANGLES = 16384 };

// Of a texel's size, and of how far the surface is from its card. With these, an impostor takes over where its
// PSNR is within about 2 dB of an opaque generated level's.
#define TEXEL_WEIGHT 0.9f
#define RELIEF_WEIGHT 0.25f

typedef struct Baker {
    Sitter sitter;
    Portrait portrait;
} Baker;

static Range finest_triangles(const Mesh *mesh) {
    const Level *level = mesh->levels;
    while (level->triangle_count > MOST_TRIANGLES && level + 1 < mesh->levels + mesh->level_count &&
           level[1].triangle_count > 0) {
        level++;
    }
    return (Range){mesh->sections.items[level->first_section].first_triangle, level->triangle_count};
}

static sand_Status seat(Sitter *sitter, const Mesh *mesh, const Deformer *pose) {
    const Assets *assets = sitter->assets;
    const Range triangles = finest_triangles(mesh);
    TRY(ARRAY_RESIZE(assets->memory, &sitter->triangles, triangles.count));
    for (uint32_t i = 0; i < triangles.count; i++) {
        const word4 words = assets->triangles.items[triangles.first + i].corners_material;
        const Vertex *vertices = assets->vertices.items;
        sitter->triangles.items[i] = (PosedTriangle){sand_deform_corners(pose, words),
                                                     {&vertices[words.x], &vertices[words.y], &vertices[words.z]},
                                                     (uint32_t)words.w};
    }
    sand_sitter_light(sitter);
    return SAND_OK;
}

static float brightest_glow(const Assets *assets, const Mesh *mesh) {
    float brightest = 0.0f;
    for (size_t i = 0; i < mesh->materials.count; i++) {
        const Vec4 glow = assets->material_records.items[mesh->materials.items[i]].emissive_cutoff;
        brightest = float_max(brightest, vec3_largest(vec4_xyz(glow)));
    }
    return brightest;
}

static void encode(uint8_t bytes[4], Vec4 value, PaintKind kind) {
    const float channels[4] = {value.x, value.y, value.z, value.w};
    for (int i = 0; i < 4; i++) {
        const bool curved = i < 3 && paint_color_space(kind) == SAND_COLOR_SRGB;
        bytes[i] = (uint8_t)unit_to_byte(curved ? linear_to_srgb(channels[i]) : channels[i]);
    }
}

static void store_texel(Likeness *likeness, Paint paint, uint32_t x, uint32_t y) {
    const Vec4 finish = paint.of[PAINT_FINISH];
    const Vec4 least = likeness->least_finish;
    const Vec4 most = likeness->most_finish;
    if (paint.of[PAINT_COLOR].w > 0.0f) {
        likeness->least_finish = vec4_from(vec3_min(vec4_xyz(least), vec4_xyz(finish)), fminf(least.w, finish.w));
        likeness->most_finish = vec4_from(vec3_max(vec4_xyz(most), vec4_xyz(finish)), fmaxf(most.w, finish.w));
    }
    likeness->coverage += paint.of[PAINT_COLOR].w / (TILE_TEXELS * TILE_TEXELS);

    const Vec3 glow = vec3_scale(vec4_xyz(paint.of[PAINT_GLOW]), 1.0f / float_max(likeness->brightest, 1e-20f));
    const Vec3 normal = vec3_normalize(vec4_xyz(paint.of[PAINT_NORMAL]));
    paint.of[PAINT_GLOW] = vec4_from(glow, 1.0f);
    paint.of[PAINT_NORMAL] = vec4_from(vec3_add_scaled((Vec3){0.5f, 0.5f, 0.5f}, normal, 0.5f), 1.0f);
    for (PaintKind kind = 0; kind < PAINT_KINDS; kind++) {
        encode(likeness->tiles[kind][y][x], paint.of[kind], kind);
    }
}

static void bake_view(Likeness *likeness, Baker *baker, uint32_t view) {
    Portrait *portrait = &baker->portrait;
    sand_portrait_draw(portrait, &baker->sitter, sand_impostor_direction(view));
    likeness->cards[view] = portrait->front;
    likeness->cards[IMPOSTOR_VIEWS + view] = portrait->middle;
    likeness->error += (TEXEL_WEIGHT * portrait->texel_size + RELIEF_WEIGHT * portrait->relief) / IMPOSTOR_VIEWS;
    for (uint32_t y = 0; y < CELL_TEXELS; y++) {
        for (uint32_t x = 0; x < CELL_TEXELS; x++) {
            store_texel(likeness, portrait->texels[y * CELL_TEXELS + x], view % IMPOSTOR_GRID * CELL_TEXELS + x,
                        view / IMPOSTOR_GRID * CELL_TEXELS + y);
        }
    }
}

sand_Status sand_likeness_bake(Likeness *likeness, const Assets *assets, const Mesh *mesh, const Deformer *pose) {
    Baker *baker = sand_allocate(assets->memory, sizeof *baker);
    if (!baker) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    baker->sitter = (Sitter){.assets = assets, .center = box_center(mesh->bounds), .radius = mesh->radius};
    memset(likeness, 0, sizeof *likeness);
    likeness->brightest = brightest_glow(assets, mesh);
    likeness->least_finish = (Vec4){1, 1, 1, 1};
    const sand_Status status = seat(&baker->sitter, mesh, pose);
    for (uint32_t view = 0; view < IMPOSTOR_VIEWS && status == SAND_OK; view++) {
        bake_view(likeness, baker, view);
    }
    ARRAY_FREE(assets->memory, &baker->sitter.triangles);
    sand_release(assets->memory, baker, sizeof *baker);
    return status;
}
