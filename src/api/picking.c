#include "frame/picking/picking.h"

#include "api/renderer.h"

static sand_Status find_view(const sand_Renderer *renderer, sand_View handle, const View **view) {
    return sand_front_end_find_drawn_view(&renderer->front, &renderer->world, handle, view);
}

sand_Status sand_pick(const sand_Renderer *renderer, const sand_PickDesc *desc, sand_Pick *pick) {
    REQUIRE_POINTERS(pick);
    *pick = (sand_Pick){0};
    REQUIRE_POINTERS(renderer && desc);
    const View *view = NULL;
    TRY(find_view(renderer, desc->view, &view));
    return sand_view_pick(view, &renderer->world, desc, pick);
}

sand_Status sand_select(sand_Renderer *renderer, const sand_SelectionDesc *desc, uint64_t *ids, uint32_t capacity,
                        uint32_t *count) {
    REQUIRE_POINTERS(count);
    *count = 0;
    REQUIRE_POINTERS(renderer && desc && (ids || capacity == 0));
    const View *view = NULL;
    Sorter *selected = &renderer->front.selected;
    TRY(find_view(renderer, desc->view, &view));
    TRY(sand_view_select(view, &renderer->world, desc, selected));
    *count = (uint32_t)selected->count;
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        ids[i] = selected->items[i].key;
    }
    return SAND_OK;
}

sand_Status sand_project(const sand_Renderer *renderer, sand_View view, sand_Vec3 position,
                         sand_ScreenPoint *point) {
    REQUIRE_POINTERS(point);
    *point = (sand_ScreenPoint){0};
    REQUIRE_POINTERS(renderer);
    const View *drawn = NULL;
    TRY(find_view(renderer, view, &drawn));
    return sand_view_project(drawn, position, point);
}

sand_Status sand_pixel_ray(const sand_Renderer *renderer, sand_View view, sand_Vec2 pixel, sand_Ray *ray) {
    REQUIRE_POINTERS(ray);
    *ray = (sand_Ray){0};
    REQUIRE_POINTERS(renderer);
    const View *drawn = NULL;
    TRY(find_view(renderer, view, &drawn));
    return sand_view_ray(drawn, pixel, ray);
}
