// Taking in lasting marks from the host, one by one or from a saved game.
#include "world/marks.h"

#include "base/error.h"

#include <sandtable/frame.h>

#define LEAST_SIZE 0.001f
#define MAX_OWN_FOOTPRINT 16.0f

sand_Mark sand_default_mark(sand_MarkKind kind) {
    sand_Mark mark = {.kind = kind,
                      .size = {4, 4},
                      .color = {1, 1, 1, 1},
                      .time = SAND_LATEST,
                      .lifetime = SAND_FOREVER,
                      .fade = 8.0f,
                      .footprint = SAND_FROM_SIZE};
    if (kind == SAND_MARK_TRACKS) {
        mark.color = (Vec4){0.05f, 0.034f, 0.02f, 0.6f};
        mark.lifetime = 20.0f;
        mark.footprint = 0.0f;
    } else if (kind == SAND_MARK_SCORCH) {
        mark.color = (Vec4){0.011f, 0.009f, 0.008f, 0.96f};
        mark.lifetime = 120.0f;
        mark.footprint = 0.0f;
    } else if (kind == SAND_MARK_RUBBLE) {
        mark.color = (Vec4){0.2f, 0.19f, 0.18f, 1.0f};
    }
    return mark;
}

sand_Mark sand_tracks_between(sand_Vec2 from, sand_Vec2 to, float width) {
    sand_Mark mark = sand_default_mark(SAND_MARK_TRACKS);
    mark.position = (Vec2){0.5f * (from.x + to.x), 0.5f * (from.y + to.y)};
    mark.yaw = atan2f(to.x - from.x, to.y - from.y) / radians(1.0f);
    mark.size = (Vec2){width, float_max(hypotf(to.x - from.x, to.y - from.y), LEAST_SIZE)};
    return mark;
}

void sand_marks_init(Marks *marks, const Assets *assets) {
    *marks = (Marks){.pictures.assets = assets,
                     .caps = {[SAND_MARK_DECAL] = 16384,
                              [SAND_MARK_TRACKS] = 4096,
                              [SAND_MARK_SCORCH] = 512,
                              [SAND_MARK_RUBBLE] = 256}};
}

void sand_marks_clear(Marks *marks) {
    marks->kept.count = 0;
    marks->revision++;
    sand_pictures_clear(&marks->pictures);
}

void sand_marks_free(Marks *marks, Memory *memory) {
    ARRAY_FREE(memory, &marks->kept);
    ARRAY_FREE(memory, &marks->saved);
    ARRAY_FREE(memory, &marks->pictures.list);
    ARRAY_FREE(memory, &marks->pictures.texels);
}

static sand_Status check_mark(const sand_Mark *mark) {
    REQUIRE((unsigned)mark->kind < SAND_MARK_KINDS, "its kind is unknown");
    REQUIRE(vec3_within((Vec3){mark->position.x, mark->position.y, mark->yaw}, -SAND_MAX_COORDINATE,
                        SAND_MAX_COORDINATE),
            "its position or yaw is not finite, or is beyond SAND_MAX_COORDINATE");
    REQUIRE(vec3_within((Vec3){mark->size.x, mark->size.y, 1.0f}, LEAST_SIZE, SAND_MAX_MARK_SIZE),
            "its size must be from 0.001 to SAND_MAX_MARK_SIZE");
    REQUIRE(vec3_within(vec4_xyz(mark->color), 0.0f, 1.0f) && float_within(mark->color.w, 0.0f, 1.0f),
            "its color must be from 0 to 1");
    REQUIRE(fabs(mark->time) <= SAND_LATEST, "its time is not finite");
    REQUIRE(vec3_within((Vec3){mark->lifetime, mark->fade, 0.0f}, 0.0f, SAND_FOREVER),
            "its lifetime and fade must be from 0 to SAND_FOREVER");
    REQUIRE(mark->footprint == SAND_FROM_SIZE || float_within(mark->footprint, 0.0f, SAND_MAX_FOOTPRINT),
            "its footprint is neither SAND_FROM_SIZE nor from 0 to SAND_MAX_FOOTPRINT");
    REQUIRE(mark->kind == SAND_MARK_DECAL || HANDLE_NULL(mark->texture), "only a decal may have a texture");
    return SAND_OK;
}

static sand_Status admit_mark(Marks *marks, const sand_Mark *mark, const char *subject, uint32_t index) {
    sand_Status status = check_mark(mark);
    if (status == SAND_OK && !HANDLE_NULL(mark->texture)) {
        status = sand_pictures_add(&marks->pictures, mark->texture);
    }
    return status == SAND_OK ? SAND_OK : FAIL(status, "%s %u: %s", subject, index, sand_error_message());
}

static sand_Status reserve_marks(Marks *marks, size_t count) {
    if (count > SAND_MAX_MARKS) {
        return FAIL(SAND_ERROR_LIMIT, "marks: %zu would be kept, but no more than %u may be", count,
                    SAND_MAX_MARKS);
    }
    marks->revision++; // They may move, even if what follows fails.
    return ARRAY_RESERVE(marks->pictures.assets->memory, &marks->kept, count);
}

static sand_Mark settle_defaults(sand_Mark mark, double now) {
    if (mark.footprint == SAND_FROM_SIZE) {
        mark.footprint = float_min(0.5f * float_min(mark.size.x, mark.size.y), MAX_OWN_FOOTPRINT);
    }
    mark.time = mark.time >= SAND_LATEST ? now : mark.time;
    return mark;
}

sand_Status sand_marks_add(Marks *marks, const SightGrid *grid, double now, const sand_Mark *added,
                           uint32_t count) {
    TRY(reserve_marks(marks, marks->kept.count + count));
    for (uint32_t i = 0; i < count; i++) {
        TRY(admit_mark(marks, &added[i], "mark", i));
    }
    const bool common = !sand_sight_grid_committed(grid);
    for (uint32_t i = 0; i < count; i++) {
        const sand_Mark mark = settle_defaults(added[i], now);
        const uint32_t players = grid->all_players & ~mark.hidden_from;
        marks->kept.items[marks->kept.count++] =
            (sand_MarkMemory){.mark = mark,
                              .end = mark.time + mark.lifetime,
                              .viewers = SAND_SPECTATOR_BIT | (common ? players : 0),
                              .unaware = common ? 0 : players,
                              .common = common};
    }
    marks->revision++;
    return SAND_OK;
}

void sand_marks_remove(Marks *marks, const SightGrid *grid, uint64_t id) {
    const uint64_t remembering = sand_sight_grid_committed(grid) ? grid->all_players : 0;
    for (size_t i = 0; i < marks->kept.count; i++) {
        sand_MarkMemory *kept = &marks->kept.items[i];
        if (kept->mark.id == id) {
            kept->viewers &= remembering;
            kept->unaware = 0;
            kept->removed = true;
        }
    }
    marks->revision++;
}

sand_Status sand_marks_set_cap(Marks *marks, sand_MarkKind kind, uint32_t cap) {
    REQUIRE((unsigned)kind < SAND_MARK_KINDS, "mark cap: its kind is unknown");
    if (cap > SAND_MAX_MARKS) {
        return FAIL(SAND_ERROR_LIMIT, "mark cap: %u is more than %u", cap, SAND_MAX_MARKS);
    }
    marks->caps[kind] = cap;
    return SAND_OK;
}

sand_Status sand_marks_save(Marks *marks, sand_Memories *memories) {
    const Assets *assets = marks->pictures.assets;
    marks->saved.count = 0;
    for (size_t i = 0; i < marks->kept.count; i++) {
        const sand_Texture texture = marks->kept.items[i].mark.texture;
        if (HANDLE_NULL(texture) || HANDLE_LIVE(&assets->texture_handles, texture)) {
            TRY(ARRAY_PUSH(assets->memory, &marks->saved, marks->kept.items[i]));
        }
    }
    memories->marks = marks->saved.items;
    memories->mark_count = (uint32_t)marks->saved.count;
    return SAND_OK;
}

sand_Status sand_marks_admit(Marks *marks, const SightGrid *grid, const sand_Memories *memories) {
    REQUIRE(memories->marks || memories->mark_count == 0, "memories: marks is null, but its count is not 0");
    TRY(reserve_marks(marks, memories->mark_count));
    for (uint32_t i = 0; i < memories->mark_count; i++) {
        const sand_MarkMemory *saved = &memories->marks[i];
        TRY(admit_mark(marks, &saved->mark, "memories: mark", i));
        REQUIRE(isfinite(saved->end), "memories: mark %u: its end is not finite", i);
        if ((saved->viewers | saved->unaware) & ~(SAND_SPECTATOR_BIT | grid->all_players)) {
            return FAIL(SAND_ERROR_UNKNOWN_PLAYER,
                        "memories: mark %u: one of its viewers is not among the battlefield's players", i);
        }
    }
    return SAND_OK;
}

void sand_marks_restore(Marks *marks, const sand_Memories *memories) {
    marks->kept.count = memories->mark_count;
    for (uint32_t i = 0; i < memories->mark_count; i++) {
        marks->kept.items[i] = memories->marks[i];
        marks->kept.items[i].mark = settle_defaults(memories->marks[i].mark, 0.0);
    }
    marks->revision++;
}
