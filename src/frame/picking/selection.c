#include "base/error.h"
#include "frame/ground/shroud.h"
#include "frame/picking/picking.h"
#include "frame/picking/sweep.h"

sand_SelectionDesc sand_default_selection(sand_Vec2 from, sand_Vec2 to) {
    return (sand_SelectionDesc){.from = from, .to = to, .filter = sand_pick_filter(SAND_KIND_BIT(SAND_KIND_UNIT))};
}

// The part of the picture, along one axis, between two places. It is reversed if there is none.
static Interval span_in_picture(float from, float to, uint32_t size) {
    return (Interval){float_max(float_min(from, to), 0.0f), float_min(float_max(from, to), (float)size)};
}

static bool is_touched(const Probe *probe, const Prospect *prospect) {
    if (prospect->has_icon && fabsf(prospect->icon.offset.x) <= probe->half_size.x + prospect->icon_reach &&
        fabsf(prospect->icon.offset.y) <= probe->half_size.y + prospect->icon_reach) {
        return true;
    }
    return prospect->has_figure &&
           (sand_probe_holds(probe, prospect->candidate->center, prospect->candidate->radius) ||
            sand_probe_touches(probe, &prospect->figure));
}

sand_Status sand_view_select(const View *view, const World *world, const sand_SelectionDesc *desc,
                             Sorter *selected) {
    TRY(sand_check_pixel(desc->from, "selection: from"));
    TRY(sand_check_pixel(desc->to, "selection: to"));
    TRY(sand_check_kinds(desc->filter.kinds, "selection: filter.kinds"));
    TRY(sand_sorter_begin(selected, world->memory, view->culling.candidates.count));
    const Interval x = span_in_picture(desc->from.x, desc->to.x, view->lens.width);
    const Interval y = span_in_picture(desc->from.y, desc->to.y, view->lens.height);
    if (x.low > x.high || y.low > y.high) {
        return SAND_OK;
    }
    const Vec2 center = {0.5f * (x.low + x.high), 0.5f * (y.low + y.high)};
    const Vec2 half_size = {float_max(x.high - center.x, PROBE_HAIRLINE),
                            float_max(y.high - center.y, PROBE_HAIRLINE)};
    Sweep sweep = sand_sweep(view, world, center, half_size);
    Prospect prospect;
    while (sand_sweep_next(&sweep, &prospect)) {
        if (sand_filter_wants(&desc->filter, prospect.candidate) && is_touched(&sweep.probe, &prospect) &&
            !sand_is_shrouded(&view->culling, &view->fog, prospect.candidate, prospect.candidate->center)) {
            sand_sorter_add(selected, prospect.id, 0);
        }
    }
    sand_sorter_sort(selected);
    return SAND_OK;
}
