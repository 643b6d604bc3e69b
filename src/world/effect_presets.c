// The ready-made effects.
#include "base/maths.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/effects.h>

#define SOOT                                                                                                       \
    { 0.04f, 0.033f, 0.026f }
#define ASH                                                                                                        \
    { 0.15f, 0.13f, 0.11f }
#define STEAM                                                                                                      \
    { 0.42f, 0.39f, 0.35f }
#define EARTH                                                                                                      \
    { 0.33f, 0.23f, 0.12f }
#define WHITE_HOT                                                                                                  \
    { 14.0f, 8.0f, 2.6f }
#define YELLOW_HOT                                                                                                 \
    { 9.0f, 3.0f, 0.4f }
#define RED_HOT                                                                                                    \
    { 2.6f, 0.36f, 0.03f }

#define SPRAY(...) ((sand_Spray){__VA_ARGS__})

// The emitter is returned for further settings.
static sand_Emitter *add_emitter(sand_EffectDesc *desc, sand_FlipbookPreset flipbook, sand_Spray spray,
                                 const sand_Key keys[SAND_MAX_KEYS]) {
    sand_Emitter *emitter = &desc->emitters[desc->emitter_count++];
    emitter->flipbook = sand_preset_flipbook(flipbook);
    emitter->spray = spray;
    emitter->additive = flipbook != SAND_FLIPBOOK_SMOKE && flipbook != SAND_FLIPBOOK_FLAME;
    emitter->key_count = SAND_MAX_KEYS;
    memcpy(emitter->keys, keys, sizeof emitter->keys);
    return emitter;
}

static sand_Emitter *add_flash(sand_EffectDesc *desc, sand_FlipbookPreset flipbook, sand_Spray spray) {
    static const sand_Key keys[] = {{0.0f, 0.7f, 1, .glow = WHITE_HOT},
                                    {0.3f, 1.0f, 1, .glow = WHITE_HOT},
                                    {0.7f, 1.0f, 0.7f, .glow = YELLOW_HOT},
                                    {1.0f, 0.8f, 0, .glow = RED_HOT}};
    spray.count = 1;
    sand_Emitter *emitter = add_emitter(desc, flipbook, spray, keys);
    emitter->softness = 0.2f;
    return emitter;
}

static sand_Emitter *add_sparks(sand_EffectDesc *desc, sand_Spray spray, float length) {
    static const sand_Key keys[] = {{0.0f, 1.0f, 1, .glow = WHITE_HOT},
                                    {0.3f, 1.0f, 1, .glow = YELLOW_HOT},
                                    {0.7f, 0.6f, 1, .glow = YELLOW_HOT},
                                    {1.0f, 0.3f, 0, .glow = RED_HOT}};
    sand_Emitter *emitter = add_emitter(desc, SAND_FLIPBOOK_SPARK, spray, keys);
    emitter->length = length;
    emitter->drag = 2.0f;
    emitter->acceleration.y = -12.0f;
    return emitter;
}

// Puffs that slow down, swell and drift off on the breeze.
static sand_Emitter *add_smoke(sand_EffectDesc *desc, sand_Spray spray, Vec3 color, float alpha, float lift) {
    const Vec3 thinned = vec3_mix(color, (Vec3)STEAM, 0.1f);
    const sand_Key keys[] = {{0.0f, 0.3f, 0, .color = color},
                             {0.08f, 0.5f, alpha, .color = color},
                             {0.5f, 0.82f, 0.8f * alpha, .color = thinned},
                             {1.0f, 1.0f, 0, .color = thinned}};
    spray.spin = 25.0f;
    sand_Emitter *emitter = add_emitter(desc, SAND_FLIPBOOK_SMOKE, spray, keys);
    emitter->drag = 2.5f;
    emitter->acceleration = (Vec3){1.3f, lift, -0.5f};
    return emitter;
}

// Billows that cool into soot.
static void add_fireball(sand_EffectDesc *desc, sand_Spray spray) {
    static const sand_Key keys[] = {{0.0f, 0.35f, 1, SOOT, WHITE_HOT},
                                    {0.12f, 0.75f, 1, SOOT, {7.0f, 1.7f, 0.14f}},
                                    {0.5f, 0.95f, 1, SOOT, {1.6f, 0.26f, 0.01f}},
                                    {1.0f, 1.15f, 0, SOOT, {0, 0, 0}}};
    spray.spin = 50.0f;
    sand_Emitter *emitter = add_emitter(desc, SAND_FLIPBOOK_SMOKE, spray, keys);
    emitter->drag = 5.0f;
    emitter->acceleration = (Vec3){1.0f, 9.0f, -0.4f};
    emitter->softness = 0.3f;
}

// What rides the path keeps its look, unless it `fades` after flaring up.
static void add_rider(sand_EffectDesc *desc, sand_Anchor anchor, sand_FlipbookPreset flipbook, Vec2 size,
                      Vec3 glow) {
    const bool fades = anchor == SAND_ANCHOR_BEAM;
    const sand_Key keys[] = {{0.0f, 1.0f, 1, .glow = glow},
                             {0.15f, fades ? 1.3f : 1.0f, 1, .glow = glow},
                             {0.6f, 1.0f, 1, .glow = glow},
                             {1.0f, fades ? 0.4f : 1.0f, fades ? 0.0f : 1.0f, .glow = glow}};
    const sand_Spray spray = SPRAY(.count = 1, .life = {1, 1}, .size = {size.y, size.y});
    sand_Emitter *emitter = add_emitter(desc, flipbook, spray, keys);
    emitter->anchor = anchor;
    emitter->length = size.x;
}

static void add_trail(sand_EffectDesc *desc, float rate, sand_Span life, sand_Span size, float alpha) {
    const sand_Spray spray = SPRAY(.life = life, .size = size, .angle = {0, 180}, .speed = {0.2f, 0.8f});
    sand_Emitter *emitter = add_smoke(desc, spray, (Vec3)STEAM, alpha, 0.8f);
    emitter->anchor = SAND_ANCHOR_TRAIL;
    emitter->rate = rate;
    emitter->keys[0].alpha = 0.5f * alpha;
}

static void set_light(sand_EffectDesc *desc, float intensity, float range, float height, float seconds) {
    desc->light = (sand_EffectLight){vec3_scale((Vec3){1.0f, 0.33f, 0.09f}, intensity), range, height, seconds, 0};
}

static void muzzle_flash(sand_EffectDesc *desc) {
    const sand_Spray jet = SPRAY(.count = 1, .life = {0.1f, 0.13f}, .size = {1.2f, 1.5f}, .aimed = true,
                                 .offset = 1.1f, .speed = {2, 2});
    const sand_Spray flash =
        SPRAY(.count = 1, .life = {0.07f, 0.09f}, .size = {1.6f, 2}, .aimed = true, .offset = 0.2f, .spin = 1);
    const sand_Spray sparks = SPRAY(.count = 5, .life = {0.1f, 0.25f}, .size = {0.08f, 0.12f}, .aimed = true,
                                    .offset = 0.4f, .angle = {0, 22}, .speed = {10, 22});
    const sand_Spray puffs = SPRAY(.count = 5, .delay = {0, 0.06f}, .life = {0.5f, 0.9f}, .size = {1, 1.6f},
                                   .aimed = true, .offset = 0.3f, .angle = {0, 35}, .speed = {1, 5});
    add_flash(desc, SAND_FLIPBOOK_JET, jet)->length = 2.6f;
    add_flash(desc, SAND_FLIPBOOK_STAR, flash);
    add_sparks(desc, sparks, 0.5f);
    add_smoke(desc, puffs, (Vec3)STEAM, 0.4f, 1.5f);
    set_light(desc, 22, 5, 0.5f, 0.12f);
}

static void hit(sand_EffectDesc *desc) {
    const sand_Spray flash =
        SPRAY(.count = 1, .life = {0.1f, 0.12f}, .size = {2.2f, 2.8f}, .offset = 0.3f, .spin = 1);
    const sand_Spray fireball = SPRAY(.count = 4, .delay = {0, 0.03f}, .life = {0.35f, 0.6f}, .size = {1.2f, 1.8f},
                                      .offset = 0.3f, .radius = 0.1f, .angle = {0, 80}, .speed = {1, 4});
    const sand_Spray sparks = SPRAY(.count = 16, .delay = {0, 0.03f}, .life = {0.2f, 0.55f}, .size = {0.08f, 0.14f},
                                    .offset = 0.2f, .angle = {0, 85}, .speed = {5, 14});
    const sand_Spray puffs = SPRAY(.count = 4, .delay = {0.05f, 0.15f}, .life = {0.7f, 1.2f}, .size = {1.3f, 2},
                                   .offset = 0.2f, .radius = 0.2f, .angle = {0, 80}, .speed = {1, 3});
    add_flash(desc, SAND_FLIPBOOK_STAR, flash);
    add_fireball(desc, fireball);
    add_sparks(desc, sparks, 0.6f);
    add_smoke(desc, puffs, (Vec3)ASH, 0.5f, 2.5f);
    set_light(desc, 25, 5, 0.9f, 0.18f);
    desc->importance = 1.5f;
}

static void tracer(sand_EffectDesc *desc) {
    add_rider(desc, SAND_ANCHOR_HEAD, SAND_FLIPBOOK_SPARK, (Vec2){2.6f, 0.2f}, (Vec3){14.0f, 6.5f, 1.4f});
    desc->speed = 70;
    desc->importance = 2;
}

static void beam(sand_EffectDesc *desc) {
    add_rider(desc, SAND_ANCHOR_BEAM, SAND_FLIPBOOK_BEAM, (Vec2){2, 1.0f}, (Vec3){1.2f, 1.2f, 1.2f});
    add_rider(desc, SAND_ANCHOR_BEAM, SAND_FLIPBOOK_BEAM, (Vec2){2, 0.24f}, (Vec3){16, 16, 16});
    desc->light = (sand_EffectLight){{14, 14, 14}, 5, 0.5f, 0, 0.3f};
    desc->duration = 0.35f;
    desc->importance = 2;
}

static void shell(sand_EffectDesc *desc) {
    add_rider(desc, SAND_ANCHOR_HEAD, SAND_FLIPBOOK_SPARK, (Vec2){2, 0.45f}, (Vec3)WHITE_HOT);
    add_rider(desc, SAND_ANCHOR_HEAD, SAND_FLIPBOOK_GLOW, (Vec2){0, 1.5f}, (Vec3)RED_HOT);
    add_trail(desc, 100, (sand_Span){0.25f, 0.45f}, (sand_Span){0.9f, 1.2f}, 0.22f);
    desc->speed = 36;
    desc->importance = 2;
}

static void rocket(sand_EffectDesc *desc) {
    add_rider(desc, SAND_ANCHOR_HEAD, SAND_FLIPBOOK_SPARK, (Vec2){1.8f, 0.55f}, (Vec3)WHITE_HOT);
    add_rider(desc, SAND_ANCHOR_HEAD, SAND_FLIPBOOK_STAR, (Vec2){0, 1.5f}, (Vec3)YELLOW_HOT);
    add_trail(desc, 75, (sand_Span){0.6f, 1.2f}, (sand_Span){1.1f, 1.9f}, 0.5f);
    set_light(desc, 12, 5, 0, 0);
    desc->speed = 22;
    desc->importance = 2;
}

static void explosion(sand_EffectDesc *desc) {
    const sand_Spray flash = SPRAY(.count = 1, .life = {0.14f, 0.14f}, .size = {8, 9}, .offset = 1.5f, .spin = 1);
    const sand_Spray fireball = SPRAY(.count = 14, .delay = {0, 0.16f}, .life = {0.9f, 1.6f}, .size = {2.8f, 4.4f},
                                      .offset = 1, .radius = 0.6f, .angle = {0, 85}, .speed = {2, 10});
    const sand_Spray sparks = SPRAY(.count = 26, .delay = {0, 0.1f}, .life = {0.5f, 1.2f}, .size = {0.12f, 0.2f},
                                    .offset = 1, .radius = 0.4f, .angle = {0, 80}, .speed = {9, 22});
    const sand_Spray ring = SPRAY(.count = 18, .delay = {0, 0.05f}, .life = {0.9f, 1.5f}, .size = {3.2f, 4.4f},
                                  .offset = 0.5f, .radius = 0.5f, .angle = {84, 90}, .speed = {9, 12});
    const sand_Spray puffs = SPRAY(.count = 10, .delay = {0.3f, 1.1f}, .life = {1.8f, 2.8f}, .size = {3.6f, 5.2f},
                                   .offset = 1.2f, .radius = 0.8f, .angle = {0, 35}, .speed = {1, 5});
    add_flash(desc, SAND_FLIPBOOK_STAR, flash);
    add_fireball(desc, fireball);
    add_sparks(desc, sparks, 1);
    add_smoke(desc, ring, (Vec3)EARTH, 0.4f, 0.6f);
    add_smoke(desc, puffs, (Vec3)SOOT, 0.8f, 4.5f);
    desc->debris.spray = (sand_Spray){.count = 12,
                                      .delay = {0, 0.05f},
                                      .life = {2.5f, 4},
                                      .size = {0.3f, 0.9f},
                                      .offset = 1,
                                      .radius = 0.6f,
                                      .angle = {10, 50},
                                      .speed = {5, 10},
                                      .spin = 700};
    desc->debris.tint = (Vec3){0.06f, 0.05f, 0.04f};
    set_light(desc, 200, 13, 2.5f, 0.5f);
    desc->importance = 4;
}

static void collapse(sand_EffectDesc *desc) {
    const sand_Spray flash = SPRAY(.count = 1, .life = {0.18f, 0.18f}, .size = {15, 16}, .offset = 3, .spin = 1);
    const sand_Spray fireball = SPRAY(.count = 26, .delay = {0, 0.55f}, .life = {1.2f, 2.1f}, .size = {5, 8},
                                      .offset = 2, .radius = 2.6f, .angle = {0, 70}, .speed = {2, 15});
    const sand_Spray sparks = SPRAY(.count = 40, .delay = {0, 0.6f}, .life = {0.7f, 1.6f}, .size = {0.15f, 0.26f},
                                    .offset = 2, .radius = 2.5f, .angle = {0, 75}, .speed = {12, 28});
    const sand_Spray ring = SPRAY(.count = 30, .delay = {0.1f, 0.6f}, .life = {2.2f, 3.6f}, .size = {6, 8.5f},
                                  .offset = 0.9f, .radius = 2, .angle = {84, 90}, .speed = {12, 19});
    const sand_Spray puffs = SPRAY(.count = 22, .delay = {0.6f, 2.6f}, .life = {2.8f, 4.2f}, .size = {6, 9},
                                   .offset = 2, .radius = 2.6f, .angle = {0, 30}, .speed = {2, 7});
    add_flash(desc, SAND_FLIPBOOK_STAR, flash);
    add_fireball(desc, fireball);
    add_sparks(desc, sparks, 1.3f);
    add_smoke(desc, ring, (Vec3)EARTH, 0.55f, 0.6f);
    add_smoke(desc, puffs, (Vec3)SOOT, 0.85f, 5.5f);
    desc->debris.spray = (sand_Spray){.count = 32,
                                      .delay = {0, 0.5f},
                                      .life = {3.5f, 5.5f},
                                      .size = {0.5f, 1.7f},
                                      .offset = 2.5f,
                                      .radius = 3,
                                      .angle = {10, 50},
                                      .speed = {5, 11},
                                      .spin = 450};
    desc->debris.tint = (Vec3){0.13f, 0.115f, 0.095f};
    set_light(desc, 600, 24, 5, 1.0f);
    desc->importance = 5;
}

static void smoke(sand_EffectDesc *desc) {
    const sand_Spray puffs = SPRAY(.life = {3.5f, 5}, .size = {3.2f, 4.8f}, .offset = 1, .radius = 0.4f,
                                   .angle = {0, 25}, .speed = {1.5f, 3});
    add_smoke(desc, puffs, (Vec3){0.07f, 0.06f, 0.05f}, 0.75f, 5.5f)->rate = 6;
    desc->duration = SAND_ENDLESS;
    desc->importance = 0.8f;
}

static void fire(sand_EffectDesc *desc) {
    const sand_Spray tongues = SPRAY(.life = {0.7f, 1.1f}, .size = {1.5f, 2.2f}, .offset = 0.4f, .radius = 0.75f,
                                     .angle = {0, 10}, .speed = {1.2f, 2.4f});
    const sand_Spray sparks = SPRAY(.life = {0.8f, 1.6f}, .size = {0.07f, 0.11f}, .offset = 1, .radius = 0.7f,
                                    .angle = {0, 50}, .speed = {1, 4});
    static const sand_Key keys[] = {{0.0f, 0.6f, 0, .glow = YELLOW_HOT},
                                    {0.15f, 1.0f, 0.8f, .glow = {5.0f, 1.6f, 0.16f}},
                                    {0.55f, 0.85f, 0.8f, .glow = {4.0f, 0.7f, 0.04f}},
                                    {1.0f, 0.45f, 0, .glow = RED_HOT}};
    smoke(desc);
    desc->emitters[0].spray.offset = 3.0f;
    desc->emitters[0].rate = 4.5f;
    sand_Emitter *flames = add_emitter(desc, SAND_FLIPBOOK_FLAME, tongues, keys);
    flames->rate = 28;
    flames->length = 4.2f;
    flames->acceleration = (Vec3){0.6f, 4.5f, -0.2f};
    flames->softness = 0.25f;
    sand_Emitter *embers = add_sparks(desc, sparks, 0.22f);
    embers->rate = 6;
    embers->acceleration = (Vec3){1.5f, 6, -0.5f};
    set_light(desc, 24, 7, 1.5f, 0);
    desc->light.flicker = 0.4f;
    desc->importance = 2.5f;
}

static void dust(sand_EffectDesc *desc) {
    const sand_Spray puffs = SPRAY(.count = 4, .delay = {0, 0.1f}, .life = {0.9f, 1.5f}, .size = {2.2f, 3},
                                   .offset = 0.4f, .radius = 0.4f, .angle = {60, 90}, .speed = {0.6f, 2});
    add_smoke(desc, puffs, (Vec3)EARTH, 0.35f, 0.9f);
    desc->importance = 0.5f;
}

sand_EffectDesc sand_preset_effect(sand_EffectPreset preset) {
    static const struct {
        const char *name;
        void (*describe)(sand_EffectDesc *desc);
    } presets[SAND_EFFECT_PRESET_COUNT] = {
        {"muzzle-flash", muzzle_flash},
        {"hit", hit},
        {"tracer", tracer},
        {"beam", beam},
        {"shell", shell},
        {"rocket", rocket},
        {"explosion", explosion},
        {"collapse", collapse},
        {"fire", fire},
        {"smoke", smoke},
        {"dust", dust},
    };
    sand_EffectDesc desc = sand_default_effect();
    if ((size_t)preset < SDL_arraysize(presets)) {
        desc.name = presets[preset].name;
        presets[preset].describe(&desc);
    }
    return desc;
}
