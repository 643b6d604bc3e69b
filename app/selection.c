// Before the first frame, picking fails and finds nothing, which is the right answer here too.
#include "selection.h"

#include "support/vectors.h"

#include <stdio.h>

#define CLICK_PIXELS 5.0f // A press that moves further is a box.

static bool find_under(const Stage *stage, Vec2 pixel, uint64_t *id) {
    sand_PickDesc desc = sand_default_pick(pixel.x, pixel.y);
    desc.filter.kinds = SAND_KIND_BIT(SAND_KIND_UNIT) | SAND_KIND_BIT(SAND_KIND_BUILDING);
    sand_Pick pick;
    sand_pick(stage->renderer, &desc, &pick);
    *id = pick.id & ~stage->part_bits;
    return pick.found;
}

// A player's box takes only its own units.
static void add_boxed(Stage *stage, Vec2 from, Vec2 to) {
    sand_SelectionDesc desc = sand_default_selection(from, to);
    if (stage->viewer >= 0) {
        desc.filter.players = 1u << stage->viewer;
        desc.filter.unowned = false;
    }
    uint32_t count;
    sand_select(stage->renderer, &desc, NULL, 0, &count);
    uint64_t *ids = allocate(count + 1, sizeof *ids);
    sand_select(stage->renderer, &desc, ids, count, &count);
    for (uint32_t i = 0; i < count; i++) {
        LIST_PUSH(&stage->selected, ids[i] & ~stage->part_bits);
    }
    SDL_free(ids);
}

static int compare_ids(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

// Drops repeats, and says how many are left.
static void settle(Stage *stage) {
    uint64_t *ids = stage->selected.items;
    SDL_qsort(ids, stage->selected.count, sizeof *ids, compare_ids);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stage->selected.count; i++) {
        if (kept == 0 || ids[i] != ids[kept - 1]) {
            ids[kept++] = ids[i];
        }
    }
    stage->selected.count = kept;
    printf("Selected %u\n", kept);
}

static void release(const Selection *selection, Stage *stage, Vec2 pixel) {
    if (!selection->adding) {
        stage->selected.count = 0;
    }
    uint64_t id;
    if (selection->gesture == GESTURE_BOX) {
        add_boxed(stage, selection->pressed_at, pixel);
    } else if (find_under(stage, pixel, &id)) {
        LIST_PUSH(&stage->selected, id);
    }
    settle(stage);
}

static bool on_minimap(const Selection *selection, const Stage *stage, Vec2 pixel, Vec2 *ground) {
    return sand_minimap_to_world(stage->renderer, selection->minimap, pixel, ground);
}

static bool handle_button(Selection *selection, Stage *stage, const SDL_MouseButtonEvent *button, Vec2 *ground) {
    const Vec2 pixel = to_pixels(button->windowID, button->x, button->y);
    if (button->down) {
        selection->pressed_at = pixel;
        selection->gesture = on_minimap(selection, stage, pixel, ground) ? GESTURE_MINIMAP : GESTURE_CLICK;
        return selection->gesture == GESTURE_MINIMAP;
    }
    if (selection->gesture == GESTURE_CLICK || selection->gesture == GESTURE_BOX) {
        release(selection, stage, pixel);
    }
    selection->gesture = GESTURE_NONE;
    return false;
}

static bool handle_motion(Selection *selection, const Stage *stage, const SDL_MouseMotionEvent *motion,
                          Vec2 *ground) {
    const Vec2 pixel = to_pixels(motion->windowID, motion->x, motion->y);
    const float moved = hypotf(pixel.x - selection->pressed_at.x, pixel.y - selection->pressed_at.y);
    if (selection->gesture == GESTURE_CLICK && moved > CLICK_PIXELS) {
        selection->gesture = GESTURE_BOX;
    }
    on_minimap(selection, stage, pixel, ground);
    return selection->gesture == GESTURE_MINIMAP;
}

bool select_by_event(Selection *selection, Stage *stage, const SDL_Event *event, Vec2 *ground) {
    if (event->type == SDL_EVENT_MOUSE_BUTTON_DOWN || event->type == SDL_EVENT_MOUSE_BUTTON_UP) {
        return event->button.button == SDL_BUTTON_LEFT && handle_button(selection, stage, &event->button, ground);
    }
    if (event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_KEY_UP) {
        selection->adding = event->key.mod & SDL_KMOD_SHIFT;
    }
    if (event->type == SDL_EVENT_KEY_DOWN && !event->key.repeat && event->key.scancode >= SDL_SCANCODE_1 &&
        event->key.scancode <= SDL_SCANCODE_9) {
        select_group(stage, event->key.scancode - SDL_SCANCODE_1 + 1);
        settle(stage);
    }
    return event->type == SDL_EVENT_MOUSE_MOTION && handle_motion(selection, stage, &event->motion, ground);
}

void show_selection(const Selection *selection, const Stage *stage, const Cursor *cursor, sand_Overlay *overlay) {
    if (selection->gesture == GESTURE_BOX) {
        overlay->dragging = true;
        overlay->drag_from = selection->pressed_at;
        overlay->drag_to = cursor->pixel;
    } else if (cursor->present && !on_minimap(selection, stage, cursor->pixel, NULL)) {
        overlay->hovering = find_under(stage, cursor->pixel, &overlay->hovered);
    }
}
