#include "demo/art/paints.h"

#define LIVERY_SHARE 0.88f // Of the team colour in full light. The rest leaves room for pale edges.

static const struct {
    Vec3 foot, top;
    Finish finish;
} palette[PAINT_COUNT] = {
    [TEAM] = {{0.5f, 0.5f, 0.5f}, {1, 1, 1}, FINISH_LIVERY},
    [BEACON] = {{1, 1, 1}, {1, 1, 1}, FINISH_BEACON},
    [ARMOUR] = {{0.20f, 0.21f, 0.25f}, {0.44f, 0.44f, 0.43f}, FINISH_GLOSS},
    [PLATE] = {{0.05f, 0.058f, 0.08f}, {0.115f, 0.13f, 0.16f}, FINISH_GLOSS},
    [DARK] = {{0.014f, 0.015f, 0.02f}, {0.028f, 0.03f, 0.038f}, FINISH_MATT},
    [STEEL] = {{0.15f, 0.16f, 0.19f}, {0.26f, 0.27f, 0.30f}, FINISH_METAL},
    [GLASS] = {{0.01f, 0.03f, 0.06f}, {0.03f, 0.13f, 0.2f}, FINISH_METAL},
    [HAZARD] = {{0.42f, 0.18f, 0.01f}, {0.68f, 0.37f, 0.025f}, FINISH_GLOSS},
    [CONCRETE] = {{0.06f, 0.06f, 0.065f}, {0.17f, 0.168f, 0.165f}, FINISH_MATT},
    [PLASMA] = {{0.1f, 0.3f, 0.4f}, {0.1f, 0.3f, 0.4f}, FINISH_PLASMA},
    [EMBER] = {{0.4f, 0.2f, 0.05f}, {0.4f, 0.2f, 0.05f}, FINISH_EMBER},
    [GEM] = {{0.05f, 0.01f, 0.2f}, {0.42f, 0.12f, 0.7f}, FINISH_CRYSTAL},
    [BARK] = {{0.07f, 0.04f, 0.022f}, {0.12f, 0.07f, 0.035f}, FINISH_FOLIAGE},
    [NEEDLES] = {{0.006f, 0.035f, 0.032f}, {0.05f, 0.15f, 0.06f}, FINISH_FOLIAGE},
    [LEAVES] = {{0.012f, 0.055f, 0.03f}, {0.125f, 0.22f, 0.035f}, FINISH_FOLIAGE},
    [AUTUMN] = {{0.09f, 0.04f, 0.015f}, {0.42f, 0.23f, 0.03f}, FINISH_FOLIAGE},
    [GRASS] = {{0.04f, 0.085f, 0.028f}, {0.17f, 0.25f, 0.06f}, FINISH_FOLIAGE},
    [PETALS] = {{0.5f, 0.45f, 0.2f}, {0.65f, 0.6f, 0.4f}, FINISH_FOLIAGE},
    [STONE] = {{0.065f, 0.07f, 0.08f}, {0.22f, 0.205f, 0.18f}, FINISH_MATT},
    [CHALK] = {{1, 1, 1}, {1, 1, 1}, FINISH_MATT},
    [FLAME] = {{1, 1, 1}, {1, 1, 1}, FINISH_FLAME},
};

Finish paint_finish(Paint paint) {
    return palette[paint].finish;
}

// The team colour replaces a share of the vertex's, so its shade is a smaller share over black.
Dab dab_paint(Paint paint, float rise, float light) {
    const Finish finish = palette[paint].finish;
    Vec3 color = scale(blend(palette[paint].foot, palette[paint].top, rise), finish == FINISH_BEACON ? 1 : light);
    float ramp = light * rise * rise;
    if (finish == FINISH_LIVERY) {
        ramp = LIVERY_SHARE * fminf(color.x, 1);
        color = splat(clamp(1.8f * (color.x - 1), 0, 1));
    }
    // From the middle of one texel to the middle of the other.
    return (Dab){{color.x, color.y, color.z, 1}, {mix(0.25f, 0.75f, clamp(ramp, 0, 1)), 0.5f}};
}

static bool create_ramp(sand_Renderer *renderer, sand_Texture *ramp) {
    sand_TextureDesc desc = sand_default_texture();
    desc.width = 2;
    desc.height = 1;
    desc.pixels = (const uint8_t[]){0, 0, 0, 255, 255, 255, 255, 255};
    desc.color_space = SAND_COLOR_LINEAR;
    desc.mips = false;
    return sand_create_texture(renderer, &desc, ramp) == SAND_OK;
}

bool open_paints(Paints *paints, sand_Renderer *renderer) {
    *paints = (Paints){0};
    bool opened = create_ramp(renderer, &paints->ramp);
    sand_MaterialDesc descs[FINISH_COUNT];
    for (int finish = 0; finish < FINISH_COUNT; finish++) {
        descs[finish] = sand_default_material();
    }
    descs[FINISH_MATT].roughness = 0.95f;
    descs[FINISH_FOLIAGE].roughness = 1;
    descs[FINISH_GLOSS].roughness = 0.5f;
    descs[FINISH_METAL].roughness = 0.4f;
    descs[FINISH_METAL].metallic = 0.6f;
    descs[FINISH_LIVERY].roughness = 0.5f;
    descs[FINISH_LIVERY].team_share = 1;
    descs[FINISH_LIVERY].maps[SAND_MAP_TEAM].texture = paints->ramp;
    descs[FINISH_BEACON].unlit = true;
    descs[FINISH_BEACON].team_share = 0.85f;
    descs[FINISH_PLASMA].emissive = (Vec3){0.25f, 1.7f, 2.6f};
    descs[FINISH_EMBER].emissive = (Vec3){3, 0.95f, 0.12f};
    descs[FINISH_CRYSTAL].roughness = 0.25f;
    descs[FINISH_CRYSTAL].emissive = (Vec3){0.75f, 0.14f, 1.5f};
    descs[FINISH_CRYSTAL].maps[SAND_MAP_EMISSIVE].texture = paints->ramp;
    descs[FINISH_FLAME].unlit = true;
    for (int finish = 0; opened && finish < FINISH_COUNT; finish++) {
        opened = sand_create_material(renderer, &descs[finish], &paints->materials[finish]) == SAND_OK;
    }
    return opened;
}

void close_paints(const Paints *paints, sand_Renderer *renderer) {
    for (int finish = 0; finish < FINISH_COUNT && paints->materials[finish].generation != 0; finish++) {
        sand_destroy_material(renderer, paints->materials[finish]);
    }
    if (paints->ramp.generation != 0) {
        sand_destroy_texture(renderer, paints->ramp);
    }
}
