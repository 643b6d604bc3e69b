#include "frame/overlay/labels.h"

#include "base/error.h"
#include "frame/overlay/font.h"

#include <SDL3/SDL_stdinc.h>

// In steps of the font's grid.
#define LINE_STEPS 12.0f
#define TOP_STEPS 2.5f
#define SPACE_STEPS 2

// The font at one size, in pixels. All but `step` and `weight` are whole.
typedef struct Typeface {
    float step, weight;
    float line_height, gap;
} Typeface;

sand_Panel sand_default_panel(void) {
    return (sand_Panel){.fill = {0.002f, 0.003f, 0.005f, 0.75f}, .border = {0.1f, 0.12f, 0.15f, 0.75f}};
}

sand_Label sand_default_label(void) {
    return (sand_Label){.text = "", .size = 16.0f, .color = {1.0f, 1.0f, 1.0f, 1.0f}};
}

static bool is_color(Vec4 color) {
    return vec3_within((Vec3){color.x, color.y, color.z}, 0.0f, 1.0f) && float_within(color.w, 0.0f, 1.0f);
}

static sand_Status check_label(const sand_Label *label) {
    REQUIRE(label->text, "label: its text is null");
    if (SDL_strnlen(label->text, SAND_MAX_LABEL_BYTES + 1) > SAND_MAX_LABEL_BYTES) {
        return FAIL(SAND_ERROR_LIMIT, "label: its text may not be longer than %d bytes", SAND_MAX_LABEL_BYTES);
    }
    REQUIRE(sand_is_place(label->place), "label: its place is not finite, or is beyond SAND_MAX_COORDINATE");
    REQUIRE(float_within(label->anchor.x, 0.0f, 1.0f) && float_within(label->anchor.y, 0.0f, 1.0f),
            "label: its anchor must be from 0 to 1");
    REQUIRE(float_within(label->size, 4.0f, 512.0f), "label: its size must be from 4 to 512");
    REQUIRE(is_color(label->color), "label: its color must be from 0 to 1");
    return SAND_OK;
}

sand_Status sand_check_labels(const sand_Overlay *overlay) {
    REQUIRE((overlay->panels || overlay->panel_count == 0) && (overlay->labels || overlay->label_count == 0),
            "overlay: panels or labels is null, but its count is not 0");
    if (SDL_max(overlay->panel_count, overlay->label_count) > SAND_MAX_LABELS) {
        return FAIL(SAND_ERROR_LIMIT, "overlay: panel_count and label_count may not be above %d", SAND_MAX_LABELS);
    }
    for (uint32_t i = 0; i < overlay->panel_count; i++) {
        const sand_Panel *panel = &overlay->panels[i];
        REQUIRE(sand_is_place(panel->from) && sand_is_place(panel->to),
                "panel: a corner is not finite, or is beyond SAND_MAX_COORDINATE");
        REQUIRE(is_color(panel->fill) && is_color(panel->border), "panel: its fill and border must be from 0 to 1");
    }
    for (uint32_t i = 0; i < overlay->label_count; i++) {
        TRY(check_label(&overlay->labels[i]));
    }
    return SAND_OK;
}

static Typeface typeface_for(const sand_Label *label, float scale) {
    const float line_height = roundf(label->size * scale);
    const float step = line_height / LINE_STEPS;
    return (Typeface){step, float_max(0.9f * step, 1.0f), line_height, float_max(roundf(1.9f * step), 2.0f)};
}

// Rounding each line of the grid keeps level and upright strokes sharp.
static float grid_pixels(const Typeface *face, int steps) {
    return roundf((float)steps * face->step);
}

static float advance(const Typeface *face, const char *glyph) {
    int columns = *glyph ? 0 : SPACE_STEPS;
    for (; *glyph; glyph += 2) {
        glyph += *glyph == ' ';
        columns = SDL_max(columns, *glyph - '0');
    }
    return grid_pixels(face, columns) + face->gap;
}

static bool ends_line(const char *text) {
    return *text == '\0' || *text == '\n';
}

static float line_width(const Typeface *face, const char *text) {
    float width = 0.0f;
    while (!ends_line(text)) {
        width += advance(face, sand_glyph(SDL_StepUTF8(&text, NULL)));
    }
    return width;
}

// Null after the last.
static const char *next_line(const char *text) {
    const char *end = SDL_strchr(text, '\n');
    return end ? end + 1 : NULL;
}

static Vec2 measure(const Typeface *face, const char *text) {
    Vec2 size = {0};
    for (; text; text = next_line(text)) {
        size = (Vec2){float_max(size.x, line_width(face, text)), size.y + face->line_height};
    }
    return size;
}

sand_Status sand_measure_label(const sand_Label *label, float scale, sand_Vec2 *size) {
    REQUIRE(label && size, "label: an argument is null");
    REQUIRE(float_within(scale, 0.25f, 8.0f), "label: scale must be from 0.25 to 8");
    TRY(check_label(label));
    const Typeface face = typeface_for(label, scale);
    *size = measure(&face, label->text);
    return SAND_OK;
}

typedef struct Writer {
    const Pen *pen;
    Memory *memory;
    Sprites *sprites;
    Typeface face;
    int32_t ink;
} Writer;

static Vec2 grid_point(const Typeface *face, Vec2 origin, const char *digits) {
    return (Vec2){origin.x + grid_pixels(face, digits[0] - '0'), origin.y + grid_pixels(face, digits[1] - '0')};
}

static bool lifts_pen(const char *glyph) {
    return *glyph == ' ' || *glyph == '\0';
}

static sand_Status write_glyph(const Writer *writer, const char *glyph, Vec2 origin) {
    while (*glyph) {
        const char *end = lifts_pen(glyph + 2) ? glyph : glyph + 2; // A point alone is a dot.
        const float weight = writer->face.weight * (end == glyph ? 1.3f : 1.0f);
        const Sprite stroke = sand_stroke_sprite(writer->pen, grid_point(&writer->face, origin, glyph),
                                                 grid_point(&writer->face, origin, end), 0.0f, weight, writer->ink);
        if (stroke.bounds.z > 0) {
            TRY(ARRAY_PUSH(writer->memory, writer->sprites, stroke));
        }
        glyph = lifts_pen(end + 2) ? end + 2 + (end[2] == ' ') : end;
    }
    return SAND_OK;
}

static sand_Status write_label(const Writer *writer, const sand_Label *label) {
    const Typeface *face = &writer->face;
    // A stroke of an odd width runs along pixels' centres, and one of an even width between them.
    const float centering = 0.5f * fmodf(roundf(face->weight), 2.0f);
    const float top = label->place.y - label->anchor.y * measure(face, label->text).y;
    Vec2 origin = {0.0f, floorf(top + TOP_STEPS * face->step) + centering};
    for (const char *line = label->text; line; line = next_line(line)) {
        origin.x = floorf(label->place.x - label->anchor.x * line_width(face, line) + 0.5f * face->gap) + centering;
        for (const char *text = line; !ends_line(text);) {
            const char *glyph = sand_glyph(SDL_StepUTF8(&text, NULL));
            TRY(write_glyph(writer, glyph, origin));
            origin.x += advance(face, glyph);
        }
        origin.y += face->line_height;
    }
    return SAND_OK;
}

static int32_t ink_of(Vec4 color) {
    return sand_fade_ink(sand_ink((Vec3){color.x, color.y, color.z}), color.w);
}

sand_Status sand_labels_build(const sand_Overlay *overlay, const Pen *pen, Memory *memory, Sprites *sprites) {
    for (uint32_t i = 0; i < overlay->panel_count; i++) {
        const sand_Panel *panel = &overlay->panels[i];
        const Sprite box =
            sand_spanning_sprite(pen, panel->from, panel->to, ink_of(panel->fill), ink_of(panel->border));
        TRY(ARRAY_PUSH(memory, sprites, box));
    }
    for (uint32_t i = 0; i < overlay->label_count; i++) {
        const sand_Label *label = &overlay->labels[i];
        TRY(write_label(&(Writer){pen, memory, sprites, typeface_for(label, pen->scale), ink_of(label->color)},
                        label));
    }
    return SAND_OK;
}
