// Places on the minimap. Drawing one alone is in frame.c.
#include "api/renderer.h"

#include <SDL3/SDL_stdinc.h>

// As shares of the picture's shorter side.
#define CORNER_SIZE 0.3f
#define CORNER_MARGIN 0.018f

sand_Area sand_minimap_corner(const sand_Renderer *renderer, uint32_t width, uint32_t height) {
    const float shorter = (float)SDL_min(width, height);
    const uint32_t side = (uint32_t)(CORNER_SIZE * shorter);
    if (!renderer || side == 0) {
        return (sand_Area){0};
    }
    const Vec2 size = sand_chart(&renderer->world.grid.field, (sand_Area){0, 0, side, side}).size;
    const uint32_t margin = (uint32_t)ceilf(CORNER_MARGIN * shorter);
    return (sand_Area){margin, height - margin - (uint32_t)size.y, (uint32_t)size.x, (uint32_t)size.y};
}

bool sand_minimap_to_world(const sand_Renderer *renderer, sand_Area area, sand_Vec2 pixel, sand_Vec2 *ground) {
    const sand_Battlefield field = renderer ? renderer->world.grid.field : sand_default_battlefield();
    const Chart chart = sand_chart(&field, area);
    const Vec2 point = sand_chart_ground(&chart, pixel);
    if (ground) {
        *ground =
            (Vec2){float_clamp(point.x, field.min.x, field.max.x), float_clamp(point.y, field.min.y, field.max.y)};
    }
    const Vec2 at = {pixel.x - chart.corner.x, pixel.y - chart.corner.y};
    return renderer && area.width > 0 && area.height > 0 && at.x >= 0.0f && at.x < chart.size.x && at.y >= 0.0f &&
           at.y < chart.size.y;
}

sand_Vec2 sand_world_to_minimap(const sand_Renderer *renderer, sand_Area area, sand_Vec3 position) {
    if (!renderer) {
        return (Vec2){0};
    }
    const Chart chart = sand_chart(&renderer->world.grid.field, area);
    return sand_chart_pixel(&chart, (Vec2){position.x, position.z});
}
