#include "window/hud.h"

#include "support/vectors.h"

// Points. In a window that is lower than FULL_HEIGHT, the text shrinks to fit.
#define TEXT_SIZE 17.0f
#define SMALLEST_TEXT 12.0f
#define FULL_HEIGHT 680.0f

static const sand_Vec4 COLUMN_COLORS[HUD_COLUMNS] = {
    {1, 0.66f, 0.2f, 1}, {0.72f, 0.76f, 0.8f, 1}, {0.35f, 0.8f, 1, 1}};

void begin_hud(Hud *hud, uint32_t width, uint32_t height, float scale) {
    hud->picture = (Vec2){(float)width, (float)height};
    hud->scale = scale;
    hud->text_size = clamp(TEXT_SIZE * hud->picture.y / scale / FULL_HEIGHT, SMALLEST_TEXT, TEXT_SIZE);
    hud->panels.count = 0;
    hud->labels.count = 0;
    hud->first_cell = 0;
    hud->text_used = 0;
}

void free_hud(Hud *hud) {
    SDL_free(hud->panels.items);
    SDL_free(hud->labels.items);
}

void keep_text(Hud *hud, const sand_Overlay *overlay) {
    enum { MOST_KEPT = SAND_MAX_LABELS - 128 };
    for (uint32_t i = 0; overlay->panels && i < SDL_min(overlay->panel_count, MOST_KEPT); i++) {
        LIST_PUSH(&hud->panels, overlay->panels[i]);
    }
    for (uint32_t i = 0; overlay->labels && i < SDL_min(overlay->label_count, MOST_KEPT); i++) {
        LIST_PUSH(&hud->labels, overlay->labels[i]);
    }
    hud->first_cell = hud->labels.count;
}

void add_row(Hud *hud, const char *format, ...) {
    char *text = hud->text + hud->text_used;
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof hud->text - hud->text_used, format, arguments);
    va_end(arguments);
    hud->text_used = SDL_min(hud->text_used + SDL_strlen(text) + 1, sizeof hud->text - 1);
    for (uint32_t column = 0; column < HUD_COLUMNS; column++) {
        sand_Label cell = sand_default_label();
        cell.text = text;
        cell.size = hud->text_size;
        cell.color = COLUMN_COLORS[column];
        cell.anchor.x = column == HUD_COLUMNS - 1 ? 1 : 0;
        LIST_PUSH(&hud->labels, cell);
        char *tab = SDL_strchr(text, '\t');
        text = tab ? tab + 1 : text + SDL_strlen(text);
        if (tab) {
            *tab = '\0';
        }
    }
}

void end_table(Hud *hud, Vec2 corner) {
    sand_Label *cells = hud->labels.items + hud->first_cell;
    const uint32_t count = hud->labels.count - hud->first_cell;
    const float line = roundf(hud->text_size * hud->scale);
    const float margin = roundf(0.6f * line);
    float widths[HUD_COLUMNS] = {0}; // With the gap after each.
    for (uint32_t i = 0; i < count; i++) {
        Vec2 size = {0};
        sand_measure_label(&cells[i], hud->scale, &size);
        widths[i % HUD_COLUMNS] = fmaxf(widths[i % HUD_COLUMNS], size.x > 0 ? size.x + margin : 0);
    }
    const uint32_t rows = count / HUD_COLUMNS;
    const Vec2 size = {margin + widths[0] + widths[1] + widths[2], (float)rows * line + margin};
    sand_Panel panel = sand_default_panel();
    panel.from = (Vec2){roundf(mix(margin, hud->picture.x - margin - size.x, corner.x)),
                        roundf(mix(margin, hud->picture.y - margin - size.y, corner.y))};
    panel.to = (Vec2){panel.from.x + size.x, panel.from.y + size.y};
    LIST_PUSH(&hud->panels, panel);

    const float lefts[HUD_COLUMNS] = {margin, margin + widths[0], size.x - margin};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / HUD_COLUMNS;
        cells[i].place =
            (Vec2){panel.from.x + lefts[i % HUD_COLUMNS], panel.from.y + margin / 2 + (float)row * line};
    }
    hud->first_cell = hud->labels.count;
}

void show_hud(const Hud *hud, sand_Overlay *overlay) {
    overlay->panels = hud->panels.items;
    overlay->panel_count = hud->panels.count;
    overlay->labels = hud->labels.items;
    overlay->label_count = hud->labels.count;
}
