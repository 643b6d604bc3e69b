#include "demo/art/patterns.h"

#include "support/list.h"
#include "support/noise.h"

enum { TEXELS = 128, COURSE = 32 }; // A course of panels is this many texels high.

static float ramp(uint32_t x, uint32_t y) {
    (void)y;
    return (float)x;
}

// Laid like bricks, and some of them halved. Each has a tone of its own, a dark seam, and a worn lip beside that.
static float panels(uint32_t x, uint32_t y) {
    const uint32_t course = y / COURSE;
    const uint32_t along = (x + hash(1, course) % 8 * 8) % TEXELS;
    const uint32_t width = hash(course, along / (2 * COURSE)) % 3 == 0 ? 2 * COURSE : COURSE;
    const uint32_t inset = SDL_min(along % width, y % COURSE);
    const float grime = mottle(2, (Vec2){(float)x / TEXELS, (float)y / TEXELS}, 4, 32);
    const float tone = random_between(course, along / width, 0.72f, 0.86f) + 0.14f * grime;
    return inset == 0 ? 0.42f : inset == 1 ? 1 : tone;
}

// Level beds of rock, which waver.
static float strata(uint32_t x, uint32_t y) {
    const Vec2 uv = {(float)x / TEXELS, (float)y / TEXELS};
    const float beds = tiled_noise(3, 0, 16 * uv.y + 1.5f * mottle(4, uv, 4, 8), 16);
    return 0.45f + 0.22f * smoothstep(0.35f, 0.55f, beds) + 0.33f * mottle(5, uv, 8, 64);
}

bool create_pattern(sand_Renderer *renderer, Pattern pattern, sand_Texture *texture) {
    static float (*const tones[PATTERN_COUNT])(uint32_t x, uint32_t y) = {ramp, panels, strata};
    sand_TextureDesc desc = sand_default_texture();
    desc.mips = pattern != PATTERN_RAMP;
    desc.width = desc.height = desc.mips ? TEXELS : 2;
    desc.color_space = SAND_COLOR_LINEAR;
    uint8_t *pixels = allocate(desc.width * desc.height, 4);
    for (uint32_t i = 0; i < desc.width * desc.height; i++) {
        SDL_memset(&pixels[4 * i], (int)(255 * tones[pattern](i % desc.width, i / desc.width)), 3);
        pixels[4 * i + 3] = 255;
    }
    desc.pixels = pixels;
    const bool created = sand_create_texture(renderer, &desc, texture) == SAND_OK;
    SDL_free(pixels);
    return created;
}
