// Turns sight circles into a grid, for hosts that have none.
#include "base/error.h"
#include "world/sight_grid.h"

#include <sandtable/world.h>

static sand_Status check_circle(const sand_Battlefield *field, const sand_SightCircle *circle, uint32_t index) {
    const Vec3 numbers = {circle->center.x, circle->center.y, circle->radius};
    REQUIRE(vec3_within(numbers, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE) && circle->radius >= 0.0f,
            "sight circle %u: its centre or radius is not finite, or its radius is negative", index);
    if ((uint32_t)circle->player >= field->player_count) {
        return FAIL(SAND_ERROR_UNKNOWN_PLAYER, "sight circle %u: player %d is not one of the battlefield's %u",
                    index, circle->player, field->player_count);
    }
    return SAND_OK;
}

// How many of `count` cells have their centres below a place.
static uint32_t centers_below(float place, uint32_t count) {
    return (uint32_t)float_clamp(place + 0.5f, 0.0f, (float)count);
}

// In fours, which compilers turn into one vector operation.
static void add_to_cells(uint32_t *cells, size_t first, size_t end, uint32_t bit) {
    for (; first + 4 <= end; first += 4) {
        for (size_t i = 0; i < 4; i++) {
            cells[first + i] |= bit;
        }
    }
    for (; first < end; first++) {
        cells[first] |= bit;
    }
}

static void stamp(const sand_Battlefield *field, const sand_SightCircle *circle, uint32_t *visible) {
    const Vec2 density = sand_cells_per_metre(field);
    const Vec2 center = {(circle->center.x - field->min.x) * density.x,
                         (circle->center.y - field->min.y) * density.y};
    const float rows_reached = circle->radius * density.y;
    const float stretch = density.x / density.y;
    const uint32_t bit = 1u << circle->player;
    const uint32_t end = centers_below(center.y + rows_reached, field->rows);
    for (uint32_t row = centers_below(center.y - rows_reached, field->rows); row < end; row++) {
        const float gap = (float)row + 0.5f - center.y;
        const float reach = sqrtf(float_max(rows_reached * rows_reached - gap * gap, 0.0f)) * stretch;
        add_to_cells(visible + (size_t)row * field->columns, centers_below(center.x - reach, field->columns),
                     centers_below(center.x + reach, field->columns), bit);
    }
    if (center.x >= 0.0f && center.x < (float)field->columns && center.y >= 0.0f && center.y < (float)field->rows) {
        visible[(size_t)center.y * field->columns + (size_t)center.x] |= bit;
    }
}

sand_Status sand_stamp_sight(const sand_Battlefield *battlefield, const sand_SightCircle *circles, uint32_t count,
                             uint32_t *visible, uint32_t *explored) {
    REQUIRE(battlefield && (circles || count == 0) && visible && explored, "%s: an argument is null", __func__);
    TRY(sand_check_battlefield(battlefield));
    for (uint32_t i = 0; i < count; i++) {
        TRY(check_circle(battlefield, &circles[i], i));
    }
    const size_t cell_count = (size_t)battlefield->columns * battlefield->rows;
    memset(visible, 0, cell_count * sizeof *visible);
    for (uint32_t i = 0; i < count; i++) {
        stamp(battlefield, &circles[i], visible);
    }
    for (size_t i = 0; i < cell_count; i++) {
        explored[i] |= visible[i];
    }
    return SAND_OK;
}
