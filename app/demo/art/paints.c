#include "demo/art/paints.h"

#define LIVERY_SHARE 0.9f // Of the team colour in full light. The rest leaves room for pale edges.

static const struct {
    Vec3 foot, top;
    Finish finish;
} palette[PAINT_COUNT] = {
    [TEAM] = {{0.42f, 0.42f, 0.42f}, {1, 1, 1}, FINISH_LIVERY},
    [BEACON] = {{1, 1, 1}, {1, 1, 1}, FINISH_BEACON},
    [ARMOUR] = {{0.15f, 0.17f, 0.21f}, {0.38f, 0.39f, 0.39f}, FINISH_PLATING},
    [PLATE] = {{0.05f, 0.058f, 0.08f}, {0.1f, 0.115f, 0.145f}, FINISH_PLATING},
    [DARK] = {{0.014f, 0.015f, 0.02f}, {0.028f, 0.03f, 0.038f}, FINISH_MATT},
    [STEEL] = {{0.15f, 0.16f, 0.19f}, {0.26f, 0.27f, 0.30f}, FINISH_METAL},
    [GLASS] = {{0.01f, 0.03f, 0.06f}, {0.03f, 0.13f, 0.2f}, FINISH_METAL},
    [HAZARD] = {{0.42f, 0.18f, 0.01f}, {0.6f, 0.29f, 0.015f}, FINISH_PLATING},
    [CONCRETE] = {{0.05f, 0.05f, 0.055f}, {0.15f, 0.148f, 0.14f}, FINISH_PAVING},
    [PLASMA] = {{0, 0.1f, 0.2f}, {0, 0.1f, 0.2f}, FINISH_PLASMA},
    [EMBER] = {{0.2f, 0.05f, 0}, {0.2f, 0.05f, 0}, FINISH_EMBER},
    [GEM] = {{0.015f, 0.004f, 0.07f}, {0.15f, 0.04f, 0.36f}, FINISH_CRYSTAL},
    [BARK] = {{0.07f, 0.04f, 0.022f}, {0.12f, 0.07f, 0.035f}, FINISH_MATT},
    [NEEDLES] = {{0.008f, 0.04f, 0.036f}, {0.075f, 0.18f, 0.06f}, FINISH_MATT},
    [LEAVES] = {{0.012f, 0.055f, 0.03f}, {0.115f, 0.19f, 0.025f}, FINISH_MATT},
    [AUTUMN] = {{0.09f, 0.04f, 0.015f}, {0.42f, 0.23f, 0.03f}, FINISH_MATT},
    [GRASS] = {{0.03f, 0.075f, 0.025f}, {0.135f, 0.195f, 0.04f}, FINISH_MATT},
    [PETALS] = {{0.5f, 0.45f, 0.2f}, {0.65f, 0.6f, 0.4f}, FINISH_MATT},
    [STONE] = {{0.085f, 0.085f, 0.095f}, {0.25f, 0.22f, 0.17f}, FINISH_STONE},
    [MOSS] = {{0.03f, 0.06f, 0.02f}, {0.08f, 0.12f, 0.035f}, FINISH_STONE},
};

Finish paint_finish(Paint paint) {
    return palette[paint].finish;
}

// Along the axis that the face is most nearly square to.
static Vec2 project_pattern(const Face *face, Vec3 point) {
    const Corner *corners = face->corners;
    const Vec3 normal = cross(subtract(corners[2].position, corners[0].position),
                              subtract(corners[3].position, corners[1].position));
    const Vec3 at = scale(point, 1 / PATTERN_METRES);
    if (fabsf(normal.y) > fabsf(normal.x) && fabsf(normal.y) > fabsf(normal.z)) {
        return (Vec2){at.x, at.z};
    }
    return (Vec2){fabsf(normal.x) > fabsf(normal.z) ? at.z : at.x, at.y};
}

static Vec2 on_ramp(float share) {
    return (Vec2){mix(0.25f, 0.75f, clamp(share, 0, 1)), 0.5f};
}

Dab dab_paint(Paint paint, const Face *face, const Corner *corner, float light) {
    const Finish finish = palette[paint].finish;
    const float rise = corner->rise;
    const Vec3 color =
        scale(blend(palette[paint].foot, palette[paint].top, rise), finish == FINISH_BEACON ? 1 : light);
    if (finish ==
        FINISH_LIVERY) { // The team colour replaces a share of the vertex's, so shade is less of it on black.
        const float pallor = color.x - 1;
        return (Dab){{pallor, pallor, pallor, 1}, on_ramp(LIVERY_SHARE * fminf(color.x, 1))};
    }
    const Vec2 uv = finish == FINISH_CRYSTAL ? on_ramp(0.6f * light * light * rise * rise * rise)
                                             : project_pattern(face, corner->position);
    return (Dab){{color.x, color.y, color.z, 1}, uv};
}

bool open_paints(Paints *paints, sand_Renderer *renderer) {
    *paints = (Paints){0};
    bool opened = true;
    for (Pattern pattern = 0; opened && pattern < PATTERN_COUNT; pattern++) {
        opened = create_pattern(renderer, pattern, &paints->patterns[pattern]);
    }
    sand_MaterialDesc descs[FINISH_COUNT];
    for (int finish = 0; finish < FINISH_COUNT; finish++) {
        descs[finish] = sand_default_material();
    }
    descs[FINISH_MATT].roughness = 1;
    descs[FINISH_STONE].roughness = 1;
    descs[FINISH_STONE].maps[SAND_MAP_BASE_COLOR].texture = paints->patterns[PATTERN_STRATA];
    descs[FINISH_PAVING].roughness = 1;
    descs[FINISH_PAVING].maps[SAND_MAP_BASE_COLOR].texture = paints->patterns[PATTERN_PANELS];
    descs[FINISH_PLATING].roughness = 0.5f;
    descs[FINISH_PLATING].maps[SAND_MAP_BASE_COLOR].texture = paints->patterns[PATTERN_PANELS];
    descs[FINISH_METAL].roughness = 0.4f;
    descs[FINISH_METAL].metallic = 0.6f;
    descs[FINISH_LIVERY].roughness = 0.62f;
    descs[FINISH_LIVERY].team_share = 1;
    descs[FINISH_LIVERY].maps[SAND_MAP_TEAM].texture = paints->patterns[PATTERN_RAMP];
    descs[FINISH_BEACON].unlit = true;
    descs[FINISH_BEACON].team_share = 0.85f;
    descs[FINISH_PLASMA].emissive = (Vec3){0.08f, 1.1f, 2};
    descs[FINISH_EMBER].emissive = (Vec3){2.6f, 0.62f, 0.05f};
    descs[FINISH_CRYSTAL].roughness = 0.25f;
    descs[FINISH_CRYSTAL].emissive = (Vec3){1, 0.2f, 2.6f};
    descs[FINISH_CRYSTAL].maps[SAND_MAP_EMISSIVE].texture = paints->patterns[PATTERN_RAMP];
    for (int finish = 0; opened && finish < FINISH_COUNT; finish++) {
        opened = sand_create_material(renderer, &descs[finish], &paints->materials[finish]) == SAND_OK;
    }
    return opened;
}

void close_paints(const Paints *paints, sand_Renderer *renderer) {
    for (int finish = 0; finish < FINISH_COUNT && paints->materials[finish].generation != 0; finish++) {
        sand_destroy_material(renderer, paints->materials[finish]);
    }
    for (int pattern = 0; pattern < PATTERN_COUNT && paints->patterns[pattern].generation != 0; pattern++) {
        sand_destroy_texture(renderer, paints->patterns[pattern]);
    }
}
