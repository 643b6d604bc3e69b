#include "frame/particles.h"

#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

// Pixels. A thinner particle is widened and fainter instead, or it would twinkle.
#define LEAST_RADIUS 1.25f

// A particle in the picture, in pixels.
typedef struct Outline {
    Vec2 center;
    Vec2 along; // The way that u rises, of unit length.
    Vec2 half_size;
    float depth;
    float strength;
} Outline;

static uint32_t cell_count(uint32_t pixels) {
    return divide_up(pixels, PARTICLE_CELL_SIZE);
}

sand_Status sand_particles_begin(Particles *particles, Memory *memory, const Lens *lens,
                                 const sand_Quality *quality, const sand_Light *sun) {
    const Vec3 way = sun ? sun->direction : (Vec3){0};
    const Matrix clip = sand_lens_matrix(lens);
    particles->lens = lens;
    particles->to_sun = (Vec3){-vec3_dot(way, lens->right), vec3_dot(way, lens->up), vec3_dot(way, lens->forward)};
    particles->room = quality->particles;
    particles->pixel_room = quality->particle_overdraw * (float)lens->width * (float)lens->height;
    particles->full = false;
    particles->layer.constants = (ParticleConstants){
        .sun = sun ? vec4_from(vec3_scale(sun->color, sun->intensity), 0.0f) : (Vec4){0},
        .depth = {clip.rows[2].w, vec3_dot(vec4_xyz(clip.rows[2]), lens->forward), clip.rows[3].w,
                  vec3_dot(vec4_xyz(clip.rows[3]), lens->forward)},
        .grid = {(int32_t)cell_count(lens->width), (int32_t)lens->width, (int32_t)lens->height, 0},
    };
    for (uint32_t slot = 0; slot < PARTICLE_TEXTURES; slot++) {
        particles->layer.textures[slot] = NONE;
    }
    particles->items.count = 0;
    TRY(ARRAY_RESERVE(memory, &particles->items, quality->particles));
    TRY(ARRAY_RESERVE(memory, &particles->cells, quality->particles));
    TRY(sand_sorter_begin(&particles->order, memory, quality->particles));
    // Enough for most frames within the budget, so that a battle seldom has to ask for more.
    const size_t cells = (size_t)cell_count(lens->width) * cell_count(lens->height);
    return ARRAY_RESERVE(memory, &particles->bins,
                         cells * (2 + (size_t)float_min(quality->particle_overdraw, 32.0f)) +
                             8 * (size_t)quality->particles);
}

bool sand_particles_spend(Particles *particles, float pixels) {
    if (particles->cue_room < 0.0f) {
        return false;
    }
    particles->full |= particles->room == 0 || pixels > particles->pixel_room;
    if (!particles->full) {
        particles->room--;
        particles->pixel_room -= pixels;
        particles->cue_room -= pixels;
    }
    return !particles->full;
}

static Outline find_outline(const Lens *lens, const Puff *puff, float depth) {
    const float density = 1.0f / sand_lens_pixel_size(lens, depth);
    const Vec2 from_axis = {vec3_dot(lens->right, puff->center), -vec3_dot(lens->up, puff->center)};
    // Under perspective, what recedes moves towards the middle. Unbounded, this estimate would stretch one that
    // lies beside the eye right across the picture.
    const float receding =
        lens->perspective ? float_clamp(vec3_dot(lens->forward, puff->half_way) / depth, -0.5f, 0.5f) : 0.0f;
    const Vec2 way = {density * (vec3_dot(lens->right, puff->half_way) - from_axis.x * receding),
                      density * (-vec3_dot(lens->up, puff->half_way) - from_axis.y * receding)};
    const float length = sqrtf(way.x * way.x + way.y * way.y);
    const Vec2 exact = {float_max(length, puff->radius * density), puff->radius * density};
    const Vec2 half_size = {float_max(exact.x, LEAST_RADIUS), float_max(exact.y, LEAST_RADIUS)};
    // One that is about to swallow the eye fades away.
    const float clear = lens->perspective ? float_min((depth - lens->near_plane) / puff->radius, 1.0f) : 1.0f;
    return (Outline){
        .center = {0.5f * (float)lens->width + density * from_axis.x - lens->jitter.x,
                   0.5f * (float)lens->height + density * from_axis.y - lens->jitter.y},
        .along =
            length > 1e-6f ? (Vec2){way.x / length, way.y / length} : (Vec2){cosf(puff->turn), sinf(puff->turn)},
        .half_size = half_size,
        .depth = depth,
        .strength = clear * exact.x * exact.y / (half_size.x * half_size.y),
    };
}

// Half the size of its bounding rectangle.
static Vec2 outline_reach(const Outline *outline, bool round) {
    const Vec2 u = {outline->along.x * outline->half_size.x, outline->along.y * outline->half_size.x};
    const Vec2 v = {outline->along.y * outline->half_size.y, outline->along.x * outline->half_size.y};
    return round ? (Vec2){sqrtf(u.x * u.x + v.x * v.x), sqrtf(u.y * u.y + v.y * v.y)}
                 : (Vec2){fabsf(u.x) + fabsf(v.x), fabsf(u.y) + fabsf(v.y)};
}

static Vec2 frame_center(const sand_Flipbook *book, uint32_t step) {
    const uint32_t frame = book->first + step;
    const uint32_t row = frame / book->columns;
    return (Vec2){((float)(frame % book->columns) + 0.5f) / (float)book->columns,
                  ((float)row + 0.5f) / (float)book->rows};
}

// A mip has at least 8 texels along a frame, and is read no further out than their centres.
static void choose_frame(Particle *particle, const PuffStyle *style, float played, Vec2 half_size) {
    const sand_Flipbook *book = &style->emitter->flipbook;
    const Vec2 share = {1.0f / (float)book->columns, 1.0f / (float)book->rows};
    const Mip *mips = style->texture->mips;
    const Vec2 texels = {(float)mips[0].width * share.x, (float)mips[0].height * share.y};
    const float shrinking = float_min(0.6f * float_max(texels.x / half_size.x, texels.y / half_size.y),
                                      float_min(texels.x, texels.y) / 8.0f);
    const int32_t exponent = (int32_t)(float_to_bits(shrinking) >> 23) - 127;
    const int32_t mip = SDL_clamp(exponent, 0, (int32_t)style->texture->mip_count - 1);
    const uint32_t step = SDL_min((uint32_t)played, book->count - 1);
    const Vec2 center = frame_center(book, step);
    if (book->blends && (book->rate > 0.0f || step + 1 < book->count)) {
        const Vec2 next = frame_center(book, (step + 1) % book->count);
        particle->next = (Vec4){next.x - center.x, next.y - center.y, 2.0f * (played - (float)step) - 1.0f, 0.0f};
    }
    particle->frame = (Vec4){center.x, center.y, 0.5f * float_max(share.x - 1.0f / (float)mips[mip].width, 0.0f),
                             0.5f * float_max(share.y - 1.0f / (float)mips[mip].height, 0.0f)};
    particle->image = (word4){(int32_t)style->slot, mip, book->relief, book->round ? 1 : 2};
}

static Particle make_particle(const Particles *particles, const PuffStyle *style, const Puff *puff,
                              const Outline *outline) {
    const Vec2 along = outline->along;
    const Vec2 half = outline->half_size;
    const Vec3 sun = particles->to_sun;
    const float softness = float_max(2.0f * puff->radius * style->emitter->softness, 1e-4f);
    Particle particle = {
        .place = {outline->center.x, outline->center.y, outline->depth, 1.0f / softness},
        .axes = {along.x / half.x, along.y / half.x, -along.y / half.y, along.x / half.y},
        .color = vec4_from(vec4_xyz(puff->color), puff->color.w * outline->strength),
        .glow = vec4_from(puff->glow, style->emitter->additive ? 0.0f : 1.0f),
        .light = {sun.x * along.x + sun.y * along.y, sun.y * along.x - sun.x * along.y, sun.z,
                  vec3_dot(particles->lens->forward, puff->half_way)},
    };
    choose_frame(&particle, style, puff->played, half);
    return particle;
}

void sand_particles_add(Particles *particles, const PuffStyle *style, Puff puff) {
    const Lens *lens = particles->lens;
    const float depth = vec3_dot(lens->forward, puff.center);
    if (!(depth > lens->near_plane && depth < lens->far_plane && puff.radius > 0.0f && puff.color.w > 0.0f)) {
        return;
    }
    const Outline outline = find_outline(lens, &puff, depth);
    const Vec2 reach = outline_reach(&outline, style->emitter->flipbook.round);
    const Vec2 low = {float_max(outline.center.x - reach.x, 0.0f), float_max(outline.center.y - reach.y, 0.0f)};
    const Vec2 high = {float_min(outline.center.x + reach.x, (float)lens->width),
                       float_min(outline.center.y + reach.y, (float)lens->height)};
    if (!(low.x < high.x && low.y < high.y && reach.x + reach.y < 1e9f) ||
        !sand_particles_spend(particles, (high.x - low.x) * (high.y - low.y))) {
        return;
    }
    const uint32_t index = (uint32_t)particles->items.count++;
    particles->items.items[index] = make_particle(particles, style, &puff, &outline);
    particles->cells.items[index] =
        (CellRect){(uint16_t)(low.x / PARTICLE_CELL_SIZE), (uint16_t)(low.y / PARTICLE_CELL_SIZE),
                   (uint16_t)cell_count((uint32_t)ceilf(high.x)), (uint16_t)cell_count((uint32_t)ceilf(high.y))};
    sand_sorter_add(&particles->order, sand_float_key(depth), index);
}

// Advances each cell's cursor for each of its particles, and with `bins`, writes the particle where the cursor was.
static inline void sweep(const Particles *particles, uint32_t *cursors, uint32_t *bins) {
    const uint32_t columns = (uint32_t)particles->layer.constants.grid.x;
    for (size_t i = 0; i < particles->order.count; i++) {
        const uint32_t index = particles->order.items[i].value;
        const CellRect rect = particles->cells.items[index];
        for (uint32_t row = rect.top; row < rect.bottom; row++) {
            for (uint32_t column = rect.left; column < rect.right; column++) {
                const uint32_t place = cursors[row * columns + column]++;
                if (bins) {
                    bins[place] = index;
                }
            }
        }
    }
}

sand_Status sand_particles_finish(Particles *particles, Memory *memory) {
    if (particles->items.count == 0) {
        return SAND_OK;
    }
    sand_sorter_sort(&particles->order);
    // Cell i's cursor is start i + 1, so filling the cell leaves it where the next one starts.
    const uint32_t cells = cell_count(particles->lens->width) * cell_count(particles->lens->height);
    particles->bins.count = 0;
    TRY(ARRAY_RESIZE_ZEROED(memory, &particles->bins, cells + 1));
    sweep(particles, particles->bins.items + 1, NULL);
    uint32_t total = cells + 1;
    for (uint32_t i = 0; i <= cells; i++) {
        const uint32_t count = particles->bins.items[i];
        particles->bins.items[i] = total;
        total += count;
    }
    TRY(ARRAY_RESIZE(memory, &particles->bins, total));
    sweep(particles, particles->bins.items + 1, particles->bins.items);

    ParticleLayer *layer = &particles->layer;
    layer->items = particles->items.items;
    layer->count = (uint32_t)particles->items.count;
    layer->constants.grid.w = (int32_t)layer->count;
    layer->bins = particles->bins.items;
    layer->bin_words = total;
    return SAND_OK;
}

void sand_particles_free(Particles *particles, Memory *memory) {
    ARRAY_FREE(memory, &particles->items);
    ARRAY_FREE(memory, &particles->cells);
    sand_sorter_free(&particles->order, memory);
    ARRAY_FREE(memory, &particles->bins);
}
