// The twin test: two worlds that differ only in what the viewer cannot see must look the same, byte for byte.
#include "api/renderer.h"
#include "sight/skirmish.h"

enum { FRAME_COUNT = 30, WIDTH = 80, HEIGHT = 60, PICK_STEP = 5 };

// Everything that a player can get out of a renderer is an outlet. It gives its bytes as an image.
typedef struct Outlet {
    const char *name;
    Image (*observe)(Rig *rig);
} Outlet;

static Image image_of_words(const uint32_t *words, uint32_t count) {
    const Image image = image_create(count, 1);
    memcpy(image.data, words, count * sizeof *words);
    return image;
}

static Image observe_counts(Rig *rig) {
    const sand_Stats stats = sand_stats(rig->renderer);
    const uint32_t words[] = {stats.batches, (uint32_t)stats.triangles, stats.objects,   stats.level_objects[0],
                              stats.lights,  stats.shadow_casters,      stats.sprites,   stats.poses,
                              stats.effects, stats.particles,           stats.occluders, stats.hidden_objects};
    return image_of_words(words, SDL_arraysize(words));
}

static uint32_t hash_pick(const sand_Pick *pick) {
    const double fields[] = {pick->found,      (double)pick->id, pick->kind,     pick->player,
                             pick->ghost,      pick->retained,   pick->by_icon,  pick->position.x,
                             pick->position.y, pick->position.z, pick->distance, pick->found_ground,
                             pick->ground.x,   pick->ground.y,   pick->ground.z};
    return SDL_murmur3_32(fields, sizeof fields, 0);
}

static Image observe_picks(Rig *rig) {
    const Image image = image_create(WIDTH / PICK_STEP, HEIGHT / PICK_STEP);
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const sand_PickDesc desc = sand_default_pick((float)(x * PICK_STEP + 2), (float)(y * PICK_STEP + 2));
            sand_Pick pick;
            assert_ok(sand_pick(rig->renderer, &desc, &pick));
            const uint32_t hash = hash_pick(&pick);
            memcpy(image_pixel(image, x, y), &hash, sizeof hash);
        }
    }
    return image;
}

// One selection for each owner, so that a capture would show.
static Image observe_selections(Rig *rig) {
    uint32_t hashes[SKIRMISH_PLAYERS];
    for (int player = 0; player < SKIRMISH_PLAYERS; player++) {
        sand_SelectionDesc desc = sand_default_selection((Vec2){4, 4}, (Vec2){WIDTH, HEIGHT});
        desc.filter.kinds |= SAND_KIND_BIT(SAND_KIND_BUILDING) | SAND_KIND_BIT(SAND_KIND_SCENERY);
        desc.filter.players = PLAYER(player);
        uint64_t ids[SKIRMISH_SLOTS] = {0};
        uint32_t count = 0;
        assert_ok(sand_select(rig->renderer, &desc, ids, SKIRMISH_SLOTS, &count));
        hashes[player] = SDL_murmur3_32(ids, sizeof ids, count);
    }
    return image_of_words(hashes, SKIRMISH_PLAYERS);
}

static Image observe_minimap(Rig *rig) {
    const Image image = image_create(48, 48);
    assert_ok(sand_render_minimap_pixels(rig->renderer, &rig->frame, &image));
    return image;
}

// The frame comes first, since the others read what it leaves. It includes the overlay and a minimap.
static const Outlet outlets[] = {
    {"frame", rig_render},        {"counts", observe_counts},
    {"picks", observe_picks},     {"selections", observe_selections},
    {"minimap", observe_minimap},
};

typedef struct Setting {
    const char *name;
    sand_Preset preset;
    void (*adjust)(sand_Quality *quality);
} Setting;

// A sixteenth of the preset's side is still finer than these pictures, and keeps a software device quick.
static void cascaded_shadows(sand_Quality *quality) {
    quality->shadow_size = SDL_max(quality->shadow_size / 16, 128);
}

static void no_shadows(sand_Quality *quality) {
    quality->shadow_cascades = 0;
}

static void planar_shadows(sand_Quality *quality) {
    quality->shadows = SAND_SHADOWS_PLANAR;
    quality->soft_shadows = quality->samples == 1;
}

static void stencil_shadows(sand_Quality *quality) {
    quality->shadows = SAND_SHADOWS_STENCIL;
    quality->soft_shadows = quality->samples == 1;
}

static const Setting settings[] = {
    {"low", SAND_PRESET_LOW, cascaded_shadows},
    {"low, no shadows", SAND_PRESET_LOW, no_shadows},
    {"medium", SAND_PRESET_MEDIUM, cascaded_shadows},
    {"medium, no shadows", SAND_PRESET_MEDIUM, no_shadows},
    {"high", SAND_PRESET_HIGH, cascaded_shadows},
    {"high, no shadows", SAND_PRESET_HIGH, no_shadows},
    {"medium, planar", SAND_PRESET_MEDIUM, planar_shadows},
    {"medium, stencil", SAND_PRESET_MEDIUM, stencil_shadows},
    {"low, soft planar", SAND_PRESET_LOW, planar_shadows},
    {"low, soft stencil", SAND_PRESET_LOW, stencil_shadows},
};

extern const sand_PassCode sand_pass_heat_haze;

// Rigs are used again, and keep their effects.
static void add_heat_haze(Rig *rig) {
    if (rig->renderer->front.post.effect_count == 0) {
        assert_ok(sand_register_post_effect(rig->renderer, &sand_pass_heat_haze, &(uint32_t){0}));
    }
    rig->frame.post_effects[0] = (sand_PostEffect){true, {{40, 30, 25, 2}}};
}

static sand_EnvironmentMap four_colour_map(Rig *rig) {
    static const Vec3 pixels[] = {{0.5f, 0.6f, 0.9f}, {0.9f, 0.6f, 0.4f}, {0.1f, 0.2f, 0.1f}, {0.2f, 0.1f, 0.1f}};
    return rig_environment_map(rig, (sand_EnvironmentMapDesc){NULL, 2, 2, pixels});
}

static Skirmish *start(Rig *first, Rig *second, const Setting *setting, SkirmishRules rules) {
    sand_Quality quality = sand_preset_quality(setting->preset);
    setting->adjust(&quality);
    quality.minimap_size /= 8;
    quality.cover = rules.seed % 3 == 0 ? SAND_COVER_AUTO : SAND_COVER_ON;
    // Tight, so that a hidden effect would crowd out another.
    quality.particles /= 64;
    quality.effect_lights /= 8;
    sand_PostVolume volume = sand_default_post_volume();
    volume.bloom = (sand_Bloom){.enabled = true, .threshold = 0.3f, .intensity = 0.3f, .radius = 2, .limit = 16};
    volume.grading = (sand_Grading){true, {0.002f, 0, 0}, {1.1f, 1, 0.9f}, {1, 1.1f, 0.9f}, 1.2f};
    volume.vignette = (sand_Vignette){true, 0.3f, 0.75f, 0.5f};
    // With a skybox and distance fog.
    sand_Environment dusk = sand_preset_lighting(SAND_LIGHTING_DUSK).environment;
    dusk.skybox = rules.seed % 2 ? SAND_SKYBOX_ON : SAND_SKYBOX_OFF;
    Rig *rigs[2] = {first, second};
    for (int side = 0; side < 2; side++) {
        rig_reset(rigs[side]);
        rig_set_quality(rigs[side], quality);
        assert_ok(sand_set_post_volumes(rigs[side]->renderer, &volume, 1));
        dusk.map = rules.seed % 3 == 1 ? four_colour_map(rigs[side]) : dusk.map;
        assert_ok(sand_set_environment(rigs[side]->renderer, &dusk));
        add_heat_haze(rigs[side]);
        rigs[side]->width = WIDTH;
        rigs[side]->height = HEIGHT;
    }
    return skirmish_start(first, second, rules);
}

// Two frames to a tick: one between the scenery's changes and their snapshot, and one between two snapshots.
static void advance(Skirmish *skirmish, int frame) {
    (frame % 2 == 0 ? skirmish_change : skirmish_submit)(skirmish);
    const double lag = frame % 2 == 0 ? (frame % 3 == 0 ? 1.0 : 1.2) : 1.7;
    skirmish_aim(skirmish, (skirmish->tick - lag) * SKIRMISH_TICK_SECONDS);
}

static void play_twins(Rig *first, Rig *second, const Setting *setting, uint32_t seed) {
    Skirmish *skirmish = start(first, second, setting,
                               (SkirmishRules){.seed = seed, .changes = UINT32_MAX, .terrain = seed / 2 % 3 != 1});
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        advance(skirmish, frame);
        // The last frames show each debug view. Its table would fill the picture, and has only the counts.
        if (frame >= FRAME_COUNT - 1 - SAND_DEBUG_WIREFRAME) {
            first->frame.debug = second->frame.debug =
                (sand_Debug){(sand_DebugView)(FRAME_COUNT - 1 - frame), true, true, true, false, false};
        }
        assert_true(skirmish_differences(skirmish) >= 5);
        for (size_t i = 0; i < SDL_arraysize(outlets); i++) {
            name_case("%s, seed %u, frame %d: %s", setting->name, seed, frame, outlets[i].name);
            const Image image = outlets[i].observe(first);
            assert_images_equal(outlets[i].observe(second), image);
            if (image_lit_pixels(image) <= image.width * image.height / 8) {
                fail_msg("%s, seed %u, frame %d: only %u pixels of the %s are lit", setting->name, seed, frame,
                         image_lit_pixels(image), outlets[i].name);
            }
        }
    }
}

// SAND_TWIN_ROUNDS asks for a longer search.
static void twins_look_the_same(Rig *rig) {
    Rig *second = rig_open(rig_backend(rig));
    const bool gpu = rig_backend(rig) == SAND_BACKEND_GPU;
    const char *asked = SDL_getenv("SAND_TWIN_ROUNDS");
    const uint32_t rounds = asked ? (uint32_t)SDL_atoi(asked) : (gpu ? 1 : 2);
    for (uint32_t seed = 0; seed < rounds * SDL_arraysize(settings); seed++) {
        play_twins(rig, second, &settings[seed % SDL_arraysize(settings)], 2 * seed + (seed % 4 < 2) + gpu * 1000);
        rig_reset(rig);
        rig_reset(second);
        pool_empty();
    }
}

// Whether the first `count` outlets each tell the twins apart at some time.
static bool outlets_differ(Rig *first, Rig *second, SkirmishRules rules, size_t count) {
    Skirmish *skirmish = start(first, second, &settings[0], rules);
    uint32_t alike = (1u << count) - 1;
    for (int frame = 0; frame < FRAME_COUNT && alike != 0; frame++) {
        advance(skirmish, frame);
        for (size_t i = 0; i < count; i++) {
            const Image image = outlets[i].observe(first);
            alike &= image_differing_pixels(outlets[i].observe(second), image, 0) > 0 ? ~(1u << i) : UINT32_MAX;
        }
    }
    return alike == 0;
}

// The fog is the same, so this also shows that its darkness is not what makes the twins alike.
static void without_the_filter_every_outlet_tells_twins_apart(Rig *rig) {
    const SkirmishRules rules = {.seed = 1, .changes = UINT32_MAX, .show_always = true};
    assert_true(outlets_differ(rig, rig_open(rig_backend(rig)), rules, SDL_arraysize(outlets)));
}

static void without_the_filter_each_change_shows_by_itself(Rig *rig) {
    Rig *second = rig_open(rig_backend(rig));
    assert_false(outlets_differ(rig, second, (SkirmishRules){.seed = 2, .show_always = true}, 1));
    for (uint32_t i = 0; i < skirmish_change_count; i++) {
        const SkirmishRules rules = {.seed = 2, .changes = 1u << i, .show_always = true};
        if (skirmish_changes[i].shows_unfiltered && !outlets_differ(rig, second, rules, 1)) {
            fail_msg("\"%s\" never shows", skirmish_changes[i].name);
        }
    }
}

// At each quality.
static void the_back_ends_agree_on_a_skirmish(Rig *rig) {
    Rig *cpu = rig_open(SAND_BACKEND_CPU);
    for (uint32_t seed = 2; seed < 5; seed++) {
        Skirmish *skirmish = start(rig, cpu, &settings[2 * (size_t)(seed - 2)], (SkirmishRules){.seed = seed});
        rig->width = cpu->width = 4 * WIDTH;
        rig->height = cpu->height = 4 * HEIGHT;
        for (int frame = 0; frame < 14; frame++) {
            advance(skirmish, frame);
            name_case("seed %u, frame %d", seed, frame);
            if (frame >= 10) {
                assert_images_agree(rig_render(rig), rig_render(cpu), BATTLE_PSNR);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(twins_look_the_same),
        ON_BOTH(without_the_filter_every_outlet_tells_twins_apart),
        ON_CPU(without_the_filter_each_change_shows_by_itself),
        ON_GPU(the_back_ends_agree_on_a_skirmish),
    };
    return RUN_RIG_TESTS(tests);
}
