// Making, finding and freeing views.
#include "base/error.h"
#include "frame/front_end.h"

static void free_contents(View *view, Memory *memory) {
    sand_levels_free(&view->levels, memory);
    sand_clusters_free(&view->clusters, memory);
    sand_ground_free(&view->ground);
    sand_fog_free(&view->fog, memory);
    sand_minimap_free(&view->minimap, memory);
    sand_sighted_free(&view->sighted, memory);
    sand_effect_scene_free(&view->effects, memory);
    sand_culling_free(&view->culling, memory);
    ARRAY_FREE(memory, &view->planes);
    sand_batching_free(&view->batching, memory);
    sand_cover_free(&view->cover, memory);
    ARRAY_FREE(memory, &view->overdrawn);
    sand_light_grid_free(&view->lights, memory);
    sand_history_free(&view->history, memory);
}

static void free_view(View **view, Memory *memory) {
    if (*view) {
        free_contents(*view, memory);
        sand_release(memory, *view, sizeof **view);
        *view = NULL;
    }
}

sand_Status sand_front_end_create_view(FrontEnd *front, Memory *memory, sand_View *handle) {
    TRY(ARRAY_RESIZE_ZEROED(memory, &front->views, front->view_handles.slots.count + 1));
    View *view = sand_allocate(memory, sizeof *view);
    if (!view) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    const sand_Status status =
        sand_handles_acquire(&front->view_handles, memory, &handle->index, &handle->generation);
    if (status != SAND_OK) {
        sand_release(memory, view, sizeof *view);
        return status;
    }
    *view = (View){.number = handle->index + 1};
    front->views.items[handle->index] = view;
    return SAND_OK;
}

static sand_Status check_handle(const FrontEnd *front, sand_View handle) {
    if (!HANDLE_LIVE(&front->view_handles, handle)) {
        return FAIL(SAND_ERROR_STALE_HANDLE, "view: the handle is null or has been destroyed");
    }
    return SAND_OK;
}

sand_Status sand_front_end_destroy_view(FrontEnd *front, Memory *memory, sand_View handle) {
    TRY(check_handle(front, handle));
    free_view(&front->views.items[handle.index], memory);
    sand_handles_retire(&front->view_handles, handle.index);
    sand_handles_recycle(&front->view_handles, handle.index);
    return SAND_OK;
}

sand_Status sand_front_end_find_view(FrontEnd *front, sand_View handle, View **view) {
    if (HANDLE_NULL(handle)) {
        *view = &front->first_view;
        return SAND_OK;
    }
    TRY(check_handle(front, handle));
    *view = front->views.items[handle.index];
    return SAND_OK;
}

void sand_front_end_conclude(FrontEnd *front, sand_View handle, bool succeeded) {
    if (HANDLE_NULL(handle) || HANDLE_LIVE(&front->view_handles, handle)) {
        View *view = HANDLE_NULL(handle) ? &front->first_view : front->views.items[handle.index];
        view->drawn = succeeded && !front->skip;
        view->skipped = succeeded && front->skip;
        if (!succeeded) { // Its history may have moved on without its picture.
            sand_history_forget(&view->history);
        }
    }
}

sand_Status sand_front_end_find_drawn_view(const FrontEnd *front, const World *world, sand_View handle,
                                           const View **view) {
    TRY(HANDLE_NULL(handle) ? SAND_OK : check_handle(front, handle));
    *view = HANDLE_NULL(handle) ? &front->first_view : front->views.items[handle.index];
    REQUIRE((*view)->drawn, "view: it has not been drawn, or its last frame failed");
    REQUIRE((*view)->game == world->game, "view: it has not been drawn since the battlefield was set");
    return SAND_OK;
}

void sand_front_end_drop_ground(FrontEnd *front) {
    sand_ground_free(&front->first_view.ground);
    sand_ground_free(&front->layer_scene.view.ground);
    for (size_t i = 0; i < front->views.count; i++) {
        if (front->views.items[i]) {
            sand_ground_free(&front->views.items[i]->ground);
        }
    }
}

static void forget_images(View *view) {
    sand_history_forget(&view->history);
    view->minimap.layer.kept = false;
}

void sand_front_end_forget_images(FrontEnd *front) {
    forget_images(&front->first_view);
    for (size_t i = 0; i < front->views.count; i++) {
        if (front->views.items[i]) {
            forget_images(front->views.items[i]);
        }
    }
}

void sand_front_end_free(FrontEnd *front, Memory *memory) {
    free_contents(&front->first_view, memory);
    for (size_t i = 0; i < front->views.count; i++) {
        free_view(&front->views.items[i], memory);
    }
    free_contents(&front->layer_scene.view, memory);
    ARRAY_FREE(memory, &front->layer_scene.objects);
    sand_markings_free(&front->markings, memory);
    sand_overlay_free(&front->overlay, memory);
    ARRAY_FREE(memory, &front->post.volumes);
    ARRAY_FREE(memory, &front->sprites);
    ARRAY_FREE(memory, &front->views);
    sand_sorter_free(&front->selected, memory);
    sand_handles_free(&front->view_handles, memory);
}
