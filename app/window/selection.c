// Before the first frame, picking fails and finds nothing, which is the right answer here too.
#include "window/selection.h"

#include "support/plane.h"

#include <stdio.h>

#define CLICK_PIXELS 5.0f // A press that moves further is a box.

static bool find_under(const Stage *stage, Vec2 pixel, uint64_t *id) {
    sand_PickDesc desc = sand_default_pick(pixel.x, pixel.y);
    desc.filter.kinds = SAND_KIND_BIT(SAND_KIND_UNIT) | SAND_KIND_BIT(SAND_KIND_BUILDING);
    sand_Pick pick;
    sand_pick(stage->renderer, &desc, &pick);
    *id = pick.id;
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
        LIST_PUSH(&stage->selected, ids[i]);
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

bool find_ground(const Selection *selection, const Stage *stage, Vec2 pixel, Vec2 *ground) {
    if (on_minimap(selection, stage, pixel, ground)) {
        return true;
    }
    const sand_PickDesc desc = sand_default_pick(pixel.x, pixel.y);
    sand_Pick pick;
    sand_pick(stage->renderer, &desc, &pick);
    *ground = on_ground(pick.ground);
    return pick.found_ground;
}

static Wish press_left(Selection *selection, const Stage *stage, Vec2 pixel) {
    Wish wish = {0};
    selection->pressed_at = pixel;
    if (on_minimap(selection, stage, pixel, &wish.ground)) {
        selection->gesture = GESTURE_MINIMAP;
        wish.kind = WISH_LOOK;
    } else if (!selection->placing) {
        selection->gesture = GESTURE_CLICK;
    } else if (find_ground(selection, stage, pixel, &wish.ground)) {
        wish.kind = WISH_PLACE;
    }
    return wish;
}

static Wish click_right(Selection *selection, const Stage *stage, Vec2 pixel) {
    Wish wish = {0};
    if (selection->placing) {
        selection->placing = false;
    } else if (find_ground(selection, stage, pixel, &wish.ground)) {
        wish.kind = WISH_ORDER;
        if (!on_minimap(selection, stage, pixel, NULL)) {
            find_under(stage, pixel, &wish.target);
        }
    }
    return wish;
}

static Wish handle_button(Selection *selection, Stage *stage, const SDL_MouseButtonEvent *button) {
    const Vec2 pixel = sand_window_to_pixels(SDL_GetWindowFromID(button->windowID), button->x, button->y);
    if (button->button == SDL_BUTTON_LEFT && button->down) {
        return press_left(selection, stage, pixel);
    }
    if (button->button == SDL_BUTTON_LEFT) {
        if (selection->gesture == GESTURE_CLICK || selection->gesture == GESTURE_BOX) {
            release(selection, stage, pixel);
        }
        selection->gesture = GESTURE_NONE;
    } else if (button->button == SDL_BUTTON_RIGHT && button->down) {
        selection->right_travel = 0;
    } else if (button->button == SDL_BUTTON_RIGHT && selection->right_travel <= CLICK_PIXELS) {
        return click_right(selection, stage, pixel);
    }
    return (Wish){0};
}

static Wish handle_motion(Selection *selection, const Stage *stage, const SDL_MouseMotionEvent *motion) {
    const Vec2 pixel = sand_window_to_pixels(SDL_GetWindowFromID(motion->windowID), motion->x, motion->y);
    selection->right_travel += hypotf(motion->xrel, motion->yrel);
    if (selection->gesture == GESTURE_CLICK && !is_within(pixel, selection->pressed_at, CLICK_PIXELS)) {
        selection->gesture = GESTURE_BOX;
    }
    Wish wish = {.kind = selection->gesture == GESTURE_MINIMAP ? WISH_LOOK : WISH_NONE};
    on_minimap(selection, stage, pixel, &wish.ground);
    return wish;
}

Wish select_by_event(Selection *selection, Stage *stage, const SDL_Event *event) {
    if (event->type == SDL_EVENT_MOUSE_BUTTON_DOWN || event->type == SDL_EVENT_MOUSE_BUTTON_UP) {
        return handle_button(selection, stage, &event->button);
    }
    if (event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_KEY_UP) {
        selection->adding = event->key.mod & SDL_KMOD_SHIFT;
    }
    if (event->type == SDL_EVENT_KEY_DOWN && !event->key.repeat && event->key.scancode >= SDL_SCANCODE_1 &&
        event->key.scancode <= SDL_SCANCODE_9) {
        return (Wish){WISH_GROUP, .group = event->key.scancode - SDL_SCANCODE_1 + 1};
    }
    return event->type == SDL_EVENT_MOUSE_MOTION ? handle_motion(selection, stage, &event->motion) : (Wish){0};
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
