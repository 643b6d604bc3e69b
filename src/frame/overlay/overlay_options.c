// The defaults and the checks of the overlay's and the minimap's options.
#include "base/error.h"
#include "frame/overlay/labels.h"
#include "frame/overlay/minimap.h"
#include "frame/overlay/overlay.h"

#include <SDL3/SDL_stdinc.h>

sand_Overlay sand_default_overlay(void) {
    return (sand_Overlay){
        .scale = 1.0f,
        .bars = SAND_BARS_ALWAYS,
        .icons = {.enabled = true,
                  .fade_start = 4.5f,
                  .fade_end = 3.5f,
                  .least_height = 720.0f,
                  .size = 12.0f,
                  .sheet_columns = 1,
                  .sheet_rows = 1},
    };
}

sand_Ping sand_default_ping(void) {
    return (sand_Ping){.color = {1.0f, 0.04f, 0.02f}};
}

sand_Minimap sand_default_minimap(void) {
    return (sand_Minimap){.camera_outline = true};
}

static sand_Status check_icons(const sand_Icons *icons, const Assets *assets) {
    REQUIRE(float_within(icons->fade_end, 1e-9f, 1e9f) && float_within(icons->fade_start, icons->fade_end, 1e9f),
            "overlay: icons.fade_end must be above 0, and icons.fade_start from that to 1e9");
    REQUIRE(float_within(icons->least_height, 0.0f, 1e9f), "overlay: icons.least_height must be from 0 to 1e9");
    REQUIRE(float_within(icons->size, 4.0f, 128.0f), "overlay: icons.size must be from 4 to 128");
    REQUIRE(icons->sheet_columns - 1 < 256 && icons->sheet_rows - 1 < 256,
            "overlay: icons.sheet_columns and sheet_rows must be from 1 to 256");
    if (!HANDLE_NULL(icons->sheet) && !HANDLE_LIVE(&assets->texture_handles, icons->sheet)) {
        return FAIL(SAND_ERROR_STALE_HANDLE, "overlay: icons.sheet has been destroyed");
    }
    return SAND_OK;
}

sand_Status sand_check_overlay(const sand_Overlay *overlay, const Assets *assets) {
    REQUIRE(float_within(overlay->scale, 0.25f, 8.0f), "overlay: scale must be from 0.25 to 8");
    REQUIRE((unsigned)overlay->bars <= SAND_BARS_NEVER, "overlay: the mode of bars is unknown");
    REQUIRE(overlay->selected || overlay->selected_count == 0, "overlay: selected is null, but its count is not 0");
    if (overlay->selected_count > SAND_MAX_OBJECTS) {
        return FAIL(SAND_ERROR_LIMIT, "overlay: selected_count is %u, but may not be above %u",
                    overlay->selected_count, SAND_MAX_OBJECTS);
    }
    REQUIRE(!overlay->dragging || (sand_is_place(overlay->drag_from) && sand_is_place(overlay->drag_to)),
            "overlay: drag_from or drag_to is not finite, or is beyond SAND_MAX_COORDINATE");
    TRY(sand_check_labels(overlay));
    return check_icons(&overlay->icons, assets);
}

static sand_Status check_ping(const sand_Ping *ping, uint32_t index) {
    REQUIRE(vec3_within(ping->position, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE),
            "minimap: the position of ping %u is not finite, or is beyond SAND_MAX_COORDINATE", index);
    REQUIRE(fabs(ping->time) < SAND_LATEST, "minimap: the time of ping %u is not finite", index);
    REQUIRE(vec3_within(ping->color, 0.0f, 1.0f), "minimap: the color of ping %u must be from 0 to 1", index);
    return SAND_OK;
}

sand_Status sand_check_minimap(const sand_Minimap *options) {
    const sand_Area area = options->area;
    REQUIRE(SDL_max(SDL_max(area.x, area.y), SDL_max(area.width, area.height)) <= SAND_MAX_TARGET_SIZE,
            "minimap: no part of its area may be above %d", SAND_MAX_TARGET_SIZE);
    REQUIRE(float_within(options->ground_height, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE),
            "minimap: ground_height is not finite, or is beyond SAND_MAX_COORDINATE");
    REQUIRE(options->camera_aspect == 0.0f || float_within(options->camera_aspect, 0.01f, 100.0f),
            "minimap: camera_aspect must be 0, or from 0.01 to 100");
    REQUIRE(options->pings || options->ping_count == 0, "minimap: pings is null, but its count is not 0");
    if (options->ping_count > SAND_MAX_PINGS) {
        return FAIL(SAND_ERROR_LIMIT, "minimap: ping_count is %u, but may not be above %d", options->ping_count,
                    SAND_MAX_PINGS);
    }
    for (uint32_t i = 0; i < options->ping_count; i++) {
        TRY(check_ping(&options->pings[i], i));
    }
    return SAND_OK;
}
