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
    const sand_Spray spray = {.count = 1, .life = {1, 1}, .size = {size.y, size.y}};
    sand_Emitter *emitter = add_emitter(desc, flipbook, spray, keys);
    emitter->anchor = anchor;
    emitter->length = size.x;
}

static void add_trail(sand_EffectDesc *desc, float rate, sand_Span life, sand_Span size, float alpha) {
    const sand_Spray spray = {.life = life, .size = size, .angle = {0, 180}, .speed = {0.2f, 0.8f}};
    sand_Emitter *emitter = add_smoke(desc, spray, (Vec3)STEAM, alpha, 0.8f);
    emitter->anchor = SAND_ANCHOR_TRAIL;
    emitter->rate = rate;
    emitter->keys[0].alpha = 0.5f * alpha;
}

static void set_light(sand_EffectDesc *desc, float intensity, float range, float height, float seconds) {
    desc->light = (sand_EffectLight){vec3_scale((Vec3){1.0f, 0.33f, 0.09f}, intensity), range, height, seconds, 0};
}

// Sprays are written as: count, delay, life, size, aimed, offset, radius, angle, speed, spin.
#define SPRAY(...) ((sand_Spray){__VA_ARGS__})

static void muzzle_flash(sand_EffectDesc *desc) {
    add_flash(desc, SAND_FLIPBOOK_JET,
              SPRAY(1, {0, 0}, {0.1f, 0.13f}, {1.2f, 1.5f}, true, 1.1f, 0, {0, 0}, {2, 2}, 0))
        ->length = 2.6f;
    add_flash(desc, SAND_FLIPBOOK_STAR,
              SPRAY(1, {0, 0}, {0.07f, 0.09f}, {1.6f, 2}, true, 0.2f, 0, {0, 0}, {0, 0}, 1));
    add_sparks(desc, SPRAY(5, {0, 0}, {0.1f, 0.25f}, {0.08f, 0.12f}, true, 0.4f, 0, {0, 22}, {10, 22}, 0), 0.5f);
    add_smoke(desc, SPRAY(5, {0, 0.06f}, {0.5f, 0.9f}, {1, 1.6f}, true, 0.3f, 0, {0, 35}, {1, 5}, 0), (Vec3)STEAM,
              0.4f, 1.5f);
    set_light(desc, 22, 5, 0.5f, 0.12f);
}

static void hit(sand_EffectDesc *desc) {
    add_flash(desc, SAND_FLIPBOOK_STAR,
              SPRAY(1, {0, 0}, {0.1f, 0.12f}, {2.2f, 2.8f}, false, 0.3f, 0, {0, 0}, {0, 0}, 1));
    add_fireball(desc, SPRAY(4, {0, 0.03f}, {0.35f, 0.6f}, {1.2f, 1.8f}, false, 0.3f, 0.1f, {0, 80}, {1, 4}, 0));
    add_sparks(desc, SPRAY(16, {0, 0.03f}, {0.2f, 0.55f}, {0.08f, 0.14f}, false, 0.2f, 0, {0, 85}, {5, 14}, 0),
               0.6f);
    add_smoke(desc, SPRAY(4, {0.05f, 0.15f}, {0.7f, 1.2f}, {1.3f, 2}, false, 0.2f, 0.2f, {0, 80}, {1, 3}, 0),
              (Vec3)ASH, 0.5f, 2.5f);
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
    add_flash(desc, SAND_FLIPBOOK_STAR,
              SPRAY(1, {0, 0}, {0.14f, 0.14f}, {8, 9}, false, 1.5f, 0, {0, 0}, {0, 0}, 1));
    add_fireball(desc, SPRAY(14, {0, 0.16f}, {0.9f, 1.6f}, {2.8f, 4.4f}, false, 1, 0.6f, {0, 85}, {2, 10}, 0));
    add_sparks(desc, SPRAY(26, {0, 0.1f}, {0.5f, 1.2f}, {0.12f, 0.2f}, false, 1, 0.4f, {0, 80}, {9, 22}, 0), 1);
    add_smoke(desc, SPRAY(18, {0, 0.05f}, {0.9f, 1.5f}, {3.2f, 4.4f}, false, 0.5f, 0.5f, {84, 90}, {9, 12}, 0),
              (Vec3)EARTH, 0.4f, 0.6f);
    add_smoke(desc, SPRAY(10, {0.3f, 1.1f}, {1.8f, 2.8f}, {3.6f, 5.2f}, false, 1.2f, 0.8f, {0, 35}, {1, 5}, 0),
              (Vec3)SOOT, 0.8f, 4.5f);
    desc->debris.spray = SPRAY(12, {0, 0.05f}, {2.5f, 4}, {0.3f, 0.9f}, false, 1, 0.6f, {10, 50}, {5, 10}, 700);
    desc->debris.tint = (Vec3){0.06f, 0.05f, 0.04f};
    set_light(desc, 200, 13, 2.5f, 0.5f);
    desc->importance = 4;
}

static void collapse(sand_EffectDesc *desc) {
    add_flash(desc, SAND_FLIPBOOK_STAR, SPRAY(1, {0, 0}, {0.18f, 0.18f}, {15, 16}, false, 3, 0, {0, 0}, {0, 0}, 1));
    add_fireball(desc, SPRAY(26, {0, 0.55f}, {1.2f, 2.1f}, {5, 8}, false, 2, 2.6f, {0, 70}, {2, 15}, 0));
    add_sparks(desc, SPRAY(40, {0, 0.6f}, {0.7f, 1.6f}, {0.15f, 0.26f}, false, 2, 2.5f, {0, 75}, {12, 28}, 0),
               1.3f);
    add_smoke(desc, SPRAY(30, {0.1f, 0.6f}, {2.2f, 3.6f}, {6, 8.5f}, false, 0.9f, 2, {84, 90}, {12, 19}, 0),
              (Vec3)EARTH, 0.55f, 0.6f);
    add_smoke(desc, SPRAY(22, {0.6f, 2.6f}, {2.8f, 4.2f}, {6, 9}, false, 2, 2.6f, {0, 30}, {2, 7}, 0), (Vec3)SOOT,
              0.85f, 5.5f);
    desc->debris.spray = SPRAY(32, {0, 0.5f}, {3.5f, 5.5f}, {0.5f, 1.7f}, false, 2.5f, 3, {10, 50}, {5, 11}, 450);
    desc->debris.tint = (Vec3){0.13f, 0.115f, 0.095f};
    set_light(desc, 600, 24, 5, 1.0f);
    desc->importance = 5;
}

static void smoke(sand_EffectDesc *desc) {
    add_smoke(desc, SPRAY(0, {0, 0}, {3.5f, 5}, {3.2f, 4.8f}, false, 1, 0.4f, {0, 25}, {1.5f, 3}, 0),
              (Vec3){0.07f, 0.06f, 0.05f}, 0.75f, 5.5f)
        ->rate = 6;
    desc->duration = SAND_ENDLESS;
    desc->importance = 0.8f;
}

static void fire(sand_EffectDesc *desc) {
    static const sand_Key keys[] = {{0.0f, 0.6f, 0, .glow = YELLOW_HOT},
                                    {0.15f, 1.0f, 0.8f, .glow = {5.0f, 1.6f, 0.16f}},
                                    {0.55f, 0.85f, 0.8f, .glow = {4.0f, 0.7f, 0.04f}},
                                    {1.0f, 0.45f, 0, .glow = RED_HOT}};
    smoke(desc);
    desc->emitters[0].spray.offset = 3.0f;
    desc->emitters[0].rate = 4.5f;
    sand_Emitter *flames = add_emitter(
        desc, SAND_FLIPBOOK_FLAME,
        SPRAY(0, {0, 0}, {0.7f, 1.1f}, {1.5f, 2.2f}, false, 0.4f, 0.75f, {0, 10}, {1.2f, 2.4f}, 0), keys);
    flames->rate = 28;
    flames->length = 4.2f;
    flames->acceleration = (Vec3){0.6f, 4.5f, -0.2f};
    flames->softness = 0.25f;
    sand_Emitter *embers =
        add_sparks(desc, SPRAY(0, {0, 0}, {0.8f, 1.6f}, {0.07f, 0.11f}, false, 1, 0.7f, {0, 50}, {1, 4}, 0), 0.22f);
    embers->rate = 6;
    embers->acceleration = (Vec3){1.5f, 6, -0.5f};
    set_light(desc, 24, 7, 1.5f, 0);
    desc->light.flicker = 0.4f;
    desc->importance = 2.5f;
}

static void dust(sand_EffectDesc *desc) {
    add_smoke(desc, SPRAY(4, {0, 0.1f}, {0.9f, 1.5f}, {2.2f, 3}, false, 0.4f, 0.4f, {60, 90}, {0.6f, 2}, 0),
              (Vec3)EARTH, 0.35f, 0.9f);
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
