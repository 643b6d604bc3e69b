#include "frame/overlay/overlay.h"

#include "base/error.h"
#include "frame/ground/shroud.h"
#include "frame/overlay/markers.h"

// Past this many icons, those within half an icon of each other are merged, so that the picture's size bounds
// their cost. Merging makes moving icons blink, which is why it waits for a crowd.
enum { CROWD = 4096 };

// By here, bars and numbers have made way for the icon, which they would bury in a crowd.
enum { HALF_ICON = FULL_ICON / 2 };

enum { ICON_TIERS = 1 << TIER_ICONS | 1 << TIER_CHOSEN_ICONS };

typedef struct Build {
    Overlay *overlay;
    const sand_Overlay *options;
    const Culling *culling;
    const Fog *fog;
    const Pen *pen;
    float cell_size;
    uint32_t columns, rows;
    int32_t relation_inks[1 + SAND_MAX_PLAYERS];   // From SAND_NO_PLAYER on.
    uint32_t tallies[MAX_FINE_CHUNKS][TIER_COUNT]; // Counts, and then where each chunk starts writing.
    Sprite *sprites;
} Build;

static sand_Status sort_selection(Sorter *selection, Memory *memory, const sand_Overlay *options) {
    TRY(sand_sorter_begin(selection, memory, options->selected_count));
    for (uint32_t i = 0; i < options->selected_count; i++) {
        sand_sorter_add(selection, options->selected[i], i);
    }
    sand_sorter_sort(selection);
    return SAND_OK;
}

static bool is_selected(const Sorter *selection, uint64_t id) {
    size_t low = 0;
    for (size_t high = selection->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (selection->items[middle].key < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < selection->count && selection->items[low].key == id;
}

static bool is_damaged(const Object *object) {
    return object->health < FULL_BAR;
}

static bool has_bars(sand_BarMode mode, const Object *object, uint8_t icon, bool chosen) {
    if (mode == SAND_BARS_NEVER || (object->health == NO_BAR && object->charge == NO_BAR) ||
        (object->flags & OBJECT_GHOST)) {
        return false;
    }
    return chosen || (icon < HALF_ICON &&
                      (mode == SAND_BARS_ALWAYS || (mode == SAND_BARS_DAMAGED_OR_SELECTED && is_damaged(object))));
}

static bool is_in_picture(const Build *build, const Candidate *candidate) {
    const CullingInput *input = &build->culling->input;
    if (candidate->icon == 0) {
        return candidate->lists & CAMERA_LISTS;
    }
    const float pixel = sand_lens_pixel_size(input->lens, vec3_dot(input->lens->forward, candidate->center));
    return (candidate->lists & CAMERA_LISTS) ||
           sand_lens_sees(input->lens, candidate->center, input->icons.size * pixel);
}

static _Atomic uint64_t *crowd_cell(const Build *build, uint32_t number) {
    const Vec3 center = build->culling->candidates.items[sand_awake_index(build->culling, number)].center;
    const Vec2 place = sand_picture_place(build->culling->input.lens, center);
    const uint32_t row = (uint32_t)float_clamp(place.y / build->cell_size, 0.0f, (float)(build->rows - 1));
    const uint32_t column = (uint32_t)float_clamp(place.x / build->cell_size, 0.0f, (float)(build->columns - 1));
    return &build->overlay->crowd.items[row * build->columns + column];
}

static Mark mark_object(const Build *build, uint32_t index) {
    const Candidate *candidate = &build->culling->candidates.items[index];
    const Sighted *sighted = build->culling->input.sighted;
    if (index >= sand_sighted_count(sighted) || !is_in_picture(build, candidate)) {
        return (Mark){0};
    }
    const Sighting sighting = sand_sighting(sighted, index);
    const uint64_t id = sighting.id;
    const Object *object = sighting.object;
    const bool named = id != 0 || index >= sighted->scenery_count;
    const bool selected = named && is_selected(&build->overlay->selection, id);
    const bool hovered = named && build->options->hovering && build->options->hovered == id;
    const bool chosen = selected || hovered;
    const bool numbered = object->group != 0 && sighted->viewer >= 0 && object->player == sighted->viewer &&
                          !(object->flags & OBJECT_GHOST);
    const uint8_t icon = object->icon == SAND_ICON_NONE ? 0 : candidate->icon;
    const bool barred = has_bars(build->options->bars, object, candidate->icon, chosen) &&
                        (chosen || !sand_is_shrouded(build->culling, build->fog, candidate, candidate->center));
    const int tiers = (chosen && candidate->icon != FULL_ICON && object->kind != SAND_KIND_GROUND) << TIER_RINGS |
                      (icon != 0) << (chosen ? TIER_CHOSEN_ICONS : TIER_ICONS) | barred << TIER_BARS |
                      (numbered && candidate->icon < HALF_ICON) << TIER_NUMBERS;
    return (Mark){(unsigned)tiers % (1 << TIER_COUNT), selected, hovered, icon == FULL_ICON};
}

static void count_tiers(uint32_t *tallies, uint32_t tiers) {
    for (; tiers != 0; tiers &= tiers - 1) {
        tallies[__builtin_ctz(tiers)]++;
    }
}

static void mark_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Build *build = context;
    uint32_t tallies[TIER_COUNT] = {0};
    const uint32_t end = sand_chunk_start(build->culling->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(build->culling->chunks, chunk); i < end; i++) {
        build->overlay->marks.items[i] = mark_object(build, sand_awake_index(build->culling, i));
        count_tiers(tallies, build->overlay->marks.items[i].tiers);
    }
    memcpy(build->tallies[chunk], tallies, sizeof tallies);
}

// Each cell keeps the icon that would have been drawn on top.
static uint64_t height_in_crowd(Mark mark, uint32_t number) {
    return (uint64_t)(mark.tiers & ICON_TIERS) << 32 | number;
}

// It goes from the top down, so that most bids lose.
static void bid_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Build *build = context;
    const uint32_t start = sand_chunk_start(build->culling->chunks, chunk);
    for (uint32_t i = sand_chunk_start(build->culling->chunks, chunk + 1); i-- > start;) {
        const Mark mark = build->overlay->marks.items[i];
        if (mark.merges) {
            sand_bid(crowd_cell(build, i), height_in_crowd(mark, i));
        }
    }
}

static void thin_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    Build *build = context;
    uint32_t tallies[TIER_COUNT] = {0};
    const uint32_t end = sand_chunk_start(build->culling->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(build->culling->chunks, chunk); i < end; i++) {
        Mark *mark = &build->overlay->marks.items[i];
        if (mark->merges && *crowd_cell(build, i) != height_in_crowd(*mark, i)) {
            mark->tiers = 0;
        }
        count_tiers(tallies, mark->tiers);
    }
    memcpy(build->tallies[chunk], tallies, sizeof tallies);
}

static uint32_t count_sprites(const Build *build, uint32_t tiers) {
    uint32_t count = 0;
    for (uint32_t chunk = 0; chunk < build->culling->chunks.chunk_count; chunk++) {
        for (Tier tier = 0; tier < TIER_COUNT; tier++) {
            count += tiers >> tier & 1 ? build->tallies[chunk][tier] : 0;
        }
    }
    return count;
}

static sand_Status merge_crowds(Build *build) {
    const World *world = build->culling->input.world;
    Overlay *overlay = build->overlay;
    overlay->crowd.count = 0;
    TRY(ARRAY_RESIZE_ZEROED(world->memory, &overlay->crowd, (size_t)build->columns * build->rows));
    sand_run(world->jobs, bid_chunk, build, build->culling->chunks.chunk_count);
    sand_run(world->jobs, thin_chunk, build, build->culling->chunks.chunk_count);
    return SAND_OK;
}

static Subject find_subject(const Build *build, uint32_t index) {
    const CullingInput *input = &build->culling->input;
    const Sighting sighting = sand_sighting(input->sighted, index);
    const Candidate *candidate = &build->culling->candidates.items[index];
    return (Subject){
        .pen = build->pen,
        .lens = input->lens,
        .object = sighting.object,
        .mesh = &input->world->assets->meshes.items[sighting.object->mesh.index],
        .stance = sand_sighting_stance(&sighting, input->sighted->blend),
        .center = candidate->center,
        .fade = (float)candidate->icon / FULL_ICON,
        .icon_size = sand_icon_size(&input->icons, sighting.object),
    };
}

static Sprite make_sprite(const Build *build, const Subject *subject, Mark mark, Tier tier) {
    const Object *object = subject->object;
    const int32_t ink = build->relation_inks[1 + object->player];
    if (tier == TIER_RINGS) {
        const int32_t lit = mark.hovered ? sand_mix_ink(ink, WHITE_INK, 0.5f) : ink;
        return sand_ring_sprite(subject, sand_fade_ink(lit, mark.selected ? 1.0f : 0.6f));
    }
    if (tier == TIER_BARS) {
        const bool stays = mark.selected || mark.hovered;
        return sand_bars_sprite(subject, sand_fade_ink(ink, stays ? 1.0f : 1.0f - 2.0f * subject->fade));
    }
    if (tier == TIER_NUMBERS) {
        return sand_number_sprite(subject, mark.tiers & 1 << TIER_BARS);
    }
    const float opacity = subject->fade * (1.0f - 0.5f * (float)object->stealth / 255.0f);
    return sand_icon_sprite(build->pen, sand_emblem(object), sand_picture_place(subject->lens, subject->center),
                            subject->icon_size, opacity, tier == TIER_CHOSEN_ICONS);
}

static void place_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Build *build = context;
    uint32_t next[TIER_COUNT];
    memcpy(next, build->tallies[chunk], sizeof next);
    const uint32_t end = sand_chunk_start(build->culling->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(build->culling->chunks, chunk); i < end; i++) {
        const Mark mark = build->overlay->marks.items[i];
        if (mark.tiers == 0) {
            continue;
        }
        const Subject subject = find_subject(build, sand_awake_index(build->culling, i));
        for (uint32_t tiers = mark.tiers; tiers != 0; tiers &= tiers - 1) {
            const Tier tier = (Tier)__builtin_ctz(tiers);
            build->sprites[next[tier]++] = make_sprite(build, &subject, mark, tier);
        }
    }
}

static void choose_inks(Build *build, const sand_Palette *palette) {
    const CullingInput *input = &build->culling->input;
    const int32_t viewer = input->sighted->viewer;
    for (int32_t player = SAND_NO_PLAYER; player < SAND_MAX_PLAYERS; player++) {
        build->relation_inks[1 + player] =
            viewer < 0 && player >= 0
                ? build->pen->team_inks[player]
                : sand_ink(sand_relation_color(palette, &input->world->alliances, viewer, player));
    }
}

static sand_Status place_sprites(Build *build, const sand_Palette *palette, Sprites *sprites) {
    const World *world = build->culling->input.world;
    uint32_t next = (uint32_t)sprites->count;
    for (Tier tier = 0; tier < TIER_COUNT; tier++) {
        for (uint32_t chunk = 0; chunk < build->culling->chunks.chunk_count; chunk++) {
            const uint32_t count = build->tallies[chunk][tier];
            build->tallies[chunk][tier] = next;
            next += count;
        }
    }
    if (next > sprites->count) {
        TRY(ARRAY_RESIZE(world->memory, sprites, next));
        build->sprites = sprites->items;
        choose_inks(build, palette);
        sand_run(world->jobs, place_chunk, build, build->culling->chunks.chunk_count);
    }
    return SAND_OK;
}

sand_Status sand_overlay_build(Overlay *overlay, const OverlayInput *input, Sprites *sprites) {
    const Culling *culling = input->culling;
    const sand_Overlay *options = input->options;
    const World *world = culling->input.world;
    const uint32_t cell_size = (uint32_t)float_max(0.5f * culling->input.icons.size + 0.5f, 2.0f);
    Build build = {
        .overlay = overlay,
        .options = options,
        .culling = culling,
        .fog = input->fog,
        .pen = input->pen,
        .cell_size = (float)cell_size,
        .columns = divide_up(culling->input.lens->width, cell_size),
        .rows = divide_up(culling->input.lens->height, cell_size),
    };
    TRY(sort_selection(&overlay->selection, world->memory, options));
    TRY(ARRAY_RESIZE(world->memory, &overlay->marks, culling->chunks.item_count));
    sand_run(world->jobs, mark_chunk, &build, culling->chunks.chunk_count);
    if (count_sprites(&build, ICON_TIERS) > CROWD) {
        TRY(merge_crowds(&build));
    }
    TRY(place_sprites(&build, input->palette, sprites));
    if (options->dragging) {
        const int32_t ink = sand_ink(input->palette->own);
        TRY(ARRAY_PUSH(world->memory, sprites,
                       sand_spanning_sprite(input->pen, options->drag_from, options->drag_to,
                                            sand_fade_ink(ink, 0.12f), ink)));
    }
    return SAND_OK;
}

void sand_overlay_free(Overlay *overlay, Memory *memory) {
    sand_sorter_free(&overlay->selection, memory);
    ARRAY_FREE(memory, &overlay->marks);
    ARRAY_FREE(memory, &overlay->crowd);
}
