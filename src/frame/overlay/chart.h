// Where the battlefield lies on a minimap.
#pragma once

#include "base/maths.h"

#include <sandtable/minimap.h>
#include <sandtable/sight.h>

typedef struct Chart {
    Vec2 corner, size;  // Of the map within its area, in whole pixels.
    Vec2 least, extent; // Of the ground, in x and z.
} Chart;

static inline Vec2 sand_field_extent(const sand_Battlefield *field) {
    return (Vec2){field->max.x - field->min.x, field->max.y - field->min.y};
}

static inline Chart sand_chart(const sand_Battlefield *field, sand_Area area) {
    const Vec2 extent = sand_field_extent(field);
    const Vec2 room = {(float)area.width, (float)area.height};
    const float density = float_min(room.x / extent.x, room.y / extent.y);
    const Vec2 size = {float_max(roundf(extent.x * density), 1.0f), float_max(roundf(extent.y * density), 1.0f)};
    const Vec2 corner = {(float)area.x + floorf(0.5f * (room.x - size.x)),
                         (float)area.y + floorf(0.5f * (room.y - size.y))};
    return (Chart){corner, size, field->min, extent};
}

static inline Vec2 sand_chart_pixel(const Chart *chart, Vec2 ground) {
    return (Vec2){chart->corner.x + (ground.x - chart->least.x) / chart->extent.x * chart->size.x,
                  chart->corner.y + (ground.y - chart->least.y) / chart->extent.y * chart->size.y};
}

static inline Vec2 sand_chart_ground(const Chart *chart, Vec2 pixel) {
    return (Vec2){chart->least.x + (pixel.x - chart->corner.x) / chart->size.x * chart->extent.x,
                  chart->least.y + (pixel.y - chart->corner.y) / chart->size.y * chart->extent.y};
}
