#include "replay/fit.h"

#include "base/error.h"
#include "base/maths.h"

// The recorded picture, as large as it fits in the middle of the new one.
typedef struct Fit {
    float scale;
    Vec2 margin;
} Fit;

static Vec2 fit_point(Fit fit, Vec2 point) {
    return (Vec2){fit.margin.x + fit.scale * point.x, fit.margin.y + fit.scale * point.y};
}

static uint32_t to_pixels(float length) {
    return (uint32_t)float_clamp(roundf(length), 0.0f, SAND_MAX_TARGET_SIZE);
}

// It keeps to the edges that it was nearer to.
static sand_Area fit_area(Fit fit, sand_Area area, const sand_ReplayFrame *recorded) {
    const float left = 2 * area.x + area.width > recorded->width ? 2.0f * fit.margin.x : 0.0f;
    const float top = 2 * area.y + area.height > recorded->height ? 2.0f * fit.margin.y : 0.0f;
    return (sand_Area){to_pixels(left + fit.scale * (float)area.x), to_pixels(top + fit.scale * (float)area.y),
                       to_pixels(fit.scale * (float)area.width), to_pixels(fit.scale * (float)area.height)};
}

static sand_Status fit_text(Fitting *fitting, Memory *memory, Fit fit, const sand_Overlay *recorded,
                            sand_Overlay *overlay) {
    if (overlay->panels && overlay->panels == recorded->panels) {
        TRY(ARRAY_RESIZE(memory, &fitting->panels, overlay->panel_count));
        for (uint32_t i = 0; i < overlay->panel_count; i++) {
            fitting->panels.items[i] = overlay->panels[i];
            fitting->panels.items[i].from = fit_point(fit, overlay->panels[i].from);
            fitting->panels.items[i].to = fit_point(fit, overlay->panels[i].to);
        }
        overlay->panels = fitting->panels.items;
    }
    if (overlay->labels && overlay->labels == recorded->labels) {
        TRY(ARRAY_RESIZE(memory, &fitting->labels, overlay->label_count));
        for (uint32_t i = 0; i < overlay->label_count; i++) {
            fitting->labels.items[i] = overlay->labels[i];
            fitting->labels.items[i].place = fit_point(fit, overlay->labels[i].place);
        }
        overlay->labels = fitting->labels.items;
    }
    return SAND_OK;
}

// Fog hides none of these, and they give away one player's orders and plans.
static void drop_interface(const sand_Overlay *recorded, sand_Overlay *overlay) {
    overlay->selected_count = overlay->selected == recorded->selected ? 0 : overlay->selected_count;
    overlay->placement_count = overlay->placements == recorded->placements ? 0 : overlay->placement_count;
    overlay->guide_count = overlay->guides == recorded->guides ? 0 : overlay->guide_count;
    overlay->panel_count = overlay->panels == recorded->panels ? 0 : overlay->panel_count;
    overlay->label_count = overlay->labels == recorded->labels ? 0 : overlay->label_count;
    overlay->hovering = overlay->dragging = false;
}

sand_Status sand_fit_frame(Fitting *fitting, Memory *memory, const sand_ReplayFrame *recorded,
                           sand_ReplayFrame *adjusted) {
    sand_Overlay *overlay = &adjusted->frame.overlay;
    if (adjusted->frame.viewer != recorded->frame.viewer) {
        drop_interface(&recorded->frame.overlay, overlay);
    }
    if (adjusted->width == recorded->width && adjusted->height == recorded->height) {
        return SAND_OK;
    }
    const Vec2 from = {(float)recorded->width, (float)recorded->height};
    const Vec2 to = {(float)adjusted->width, (float)adjusted->height};
    const float scale = float_min(to.x / from.x, to.y / from.y);
    const Fit fit = {scale, {0.5f * (to.x - scale * from.x), 0.5f * (to.y - scale * from.y)}};
    overlay->scale = float_clamp(overlay->scale * scale, 0.25f, 8.0f);
    overlay->drag_from = fit_point(fit, overlay->drag_from);
    overlay->drag_to = fit_point(fit, overlay->drag_to);
    sand_Area *area = &adjusted->frame.minimap.area;
    if (memcmp(area, &recorded->frame.minimap.area, sizeof *area) == 0) {
        *area = fit_area(fit, *area, recorded);
    }
    return fit_text(fitting, memory, fit, &recorded->frame.overlay, overlay);
}
