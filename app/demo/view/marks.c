// What the battle leaves lying on the ground: tracks, scorch and rubble. The renderer fades them and caps their
// number.
#include "demo/view/show.h"

#include "support/noise.h"

#define TRACK_LENGTH 2.0f // Metres.

enum { MOST_MARKERS = 4000 };

// Unseen marks wait for the players, so in a vast army only some units leave any. The caps would show no more.
static uint32_t marking_step(const Battle *battle) {
    return 1 + 2 * (battle->units.count / (2 * MOST_MARKERS));
}

static sand_Mark mark_at(const Battle *battle, sand_MarkKind kind, uint32_t subject, Vec2 place, float width) {
    sand_Mark mark = sand_default_mark(kind);
    mark.position = place;
    mark.yaw = random_between(subject, (uint32_t)battle->tick, 0, 360);
    mark.size = (Vec2){width, width};
    mark.time = time_of(battle->tick);
    return mark;
}

// A ruin's rubble has an id, so that it can be cleared away for the next building.
static uint64_t rubble_id(Event event) {
    return event.unit + 1;
}

static void mark_event(Demo *demo, Event event) {
    const Battle *battle = &demo->battle;
    const Unit *unit = &battle->units.items[event.unit];
    const Breed *breed = &BREEDS[unit->kind];
    if (event.kind == EVENT_FELL && is_building(unit->kind)) {
        sand_Mark rubble = mark_at(battle, SAND_MARK_RUBBLE, event.unit, unit->place, 2.8f * breed->radius);
        rubble.id = rubble_id(event);
        LIST_PUSH(&demo->marks, rubble);
        return;
    }
    const bool wrecked = event.kind == EVENT_FELL && !is_infantry(unit->kind);
    const bool blasted = event.kind == EVENT_LANDED && unit->victim == NOBODY && breed->weapon.blast > 0;
    if ((wrecked || blasted) && event.unit % marking_step(battle) == 0) {
        sand_Mark scorch = mark_at(battle, SAND_MARK_SCORCH, event.unit, wrecked ? unit->place : unit->impact,
                                   wrecked ? 3 * breed->radius : 1.3f * breed->weapon.blast);
        scorch.lifetime = 40;
        scorch.color.w *= 0.75f;
        LIST_PUSH(&demo->marks, scorch);
    }
}

// One length for each that it has driven, under its tail.
static void mark_tracks(Demo *demo, uint32_t index) {
    const Unit *unit = &demo->battle.units.items[index];
    const Figure *figure = figure_of(demo, unit->kind);
    if (figure->stride > 0 || fmodf(unit->travelled, TRACK_LENGTH) >= unit->speed / TICKS_PER_SECOND) {
        return;
    }
    const Vec2 tail = moved_by(unit->place, direction_of(unit->heading), -1.1f * TRACK_LENGTH);
    sand_Mark tracks = sand_tracks_between(tail, unit->place, 2 * figure->half_size.x);
    tracks.time = time_of(demo->battle.tick);
    tracks.hidden_from = players_blind_to(unit);
    LIST_PUSH(&demo->marks, tracks);
}

void list_marks(Demo *demo) {
    const Battle *battle = &demo->battle;
    demo->marks.count = 0;
    for (uint32_t i = 0; i < battle->events.count; i++) {
        mark_event(demo, battle->events.items[i]);
    }
    for (uint32_t i = 0; i < battle->units.count; i += marking_step(battle)) {
        if (battle->units.items[i].speed > 0) {
            mark_tracks(demo, i);
        }
    }
}

bool leave_marks(const Demo *demo, const Stage *stage) {
    const Battle *battle = &demo->battle;
    bool left = true;
    for (uint32_t i = 0; left && i < battle->events.count; i++) {
        const Event event = battle->events.items[i];
        if (event.kind == EVENT_ARRIVED && is_building(battle->units.items[event.unit].kind)) {
            left = sand_remove_marks(stage->renderer, rubble_id(event)) == SAND_OK;
        }
    }
    return left && (demo->marks.count == 0 ||
                    sand_add_marks(stage->renderer, demo->marks.items, demo->marks.count) == SAND_OK);
}
