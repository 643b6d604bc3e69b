// The table of counters and times.
#include "frame/debug/debug.h"

#include "base/error.h"
#include "frame/overlay/labels.h"

#include <SDL3/SDL_stdinc.h>

// In points. The text shrinks until the table fits the picture.
#define TEXT_SIZE 16.0f
#define SMALLEST_TEXT 9.0f

// In lines.
#define TABLE_WIDTH 12.5f
#define MARGIN 0.6f
#define LEAST_LINES 32.0f // That the picture has room for.

#define MEBIBYTE (1024.0 * 1024.0)
#define COUNT_COLOR ((Vec3){0.72f, 0.76f, 0.8f})
#define COVER_COLOR ((Vec3){1.0f, 0.66f, 0.2f})
#define TIME_COLOR ((Vec3){0.35f, 0.8f, 1.0f})

enum { MAX_ROWS = 24 + SAND_MAX_LEVELS + SAND_STAGE_COUNT };

typedef struct Row {
    char name[32], value[24];
    Vec3 color;
} Row;

typedef struct Table {
    Row rows[MAX_ROWS];
    uint32_t count;
} Table;

static void add_row(Table *table, Vec3 color, const char *name, double value, int decimals) {
    Row *row = &table->rows[table->count++];
    row->color = color;
    SDL_strlcpy(row->name, name, sizeof row->name);
    SDL_snprintf(row->value, sizeof row->value, "%.*f", decimals, value);
}

// They are the legend of SAND_DEBUG_LEVELS.
static void add_levels(Table *table, const sand_Stats *stats) {
    for (uint32_t level = 0; level < SAND_MAX_LEVELS; level++) {
        char name[32];
        SDL_snprintf(name, sizeof name, "  level %u", level);
        if (stats->level_objects[level] > 0) {
            add_row(table, sand_level_color(level), name, stats->level_objects[level], 0);
        }
    }
    add_row(table, sand_level_color(SAND_MAX_LEVELS), "  impostors", stats->impostors, 0);
}

static void add_counters(Table *table, const sand_Stats *stats, sand_DebugView view) {
    add_row(table, COUNT_COLOR, "batches", stats->batches, 0);
    add_row(table, COUNT_COLOR, "triangles", (double)stats->triangles, 0);
    add_row(table, COUNT_COLOR, "objects", stats->objects, 0);
    if (view == SAND_DEBUG_LEVELS) {
        add_levels(table, stats);
    }
    add_row(table, COUNT_COLOR, "shadow casters", stats->shadow_casters, 0);
    add_row(table, COUNT_COLOR, "poses", stats->poses, 0);
    add_row(table, COUNT_COLOR, "lights", stats->lights, 0);
    add_row(table, COUNT_COLOR, "effects", stats->effects, 0);
    add_row(table, COUNT_COLOR, "particles", stats->particles, 0);
    add_row(table, COUNT_COLOR, "terrain chunks", stats->chunks, 0);
    add_row(table, COVER_COLOR, "occluders", stats->occluders, 0);
    add_row(table, COVER_COLOR, "hidden", stats->hidden_objects, 0);
    add_row(table, COVER_COLOR, "partly hidden", stats->partly_hidden_objects, 0);
    add_row(table, COVER_COLOR, "hidden shadows", stats->hidden_shadows, 0);
}

static void add_times(Table *table, const sand_Stats *stats) {
    double total = 0.0;
    for (sand_Stage stage = 0; stage < SAND_STAGE_COUNT; stage++) {
        add_row(table, TIME_COLOR, sand_stage_name(stage), stats->stage_ms[stage], 2);
        total += stats->stage_ms[stage];
    }
    add_row(table, TIME_COLOR, "all stages, ms", total, 2);
    add_row(table, COUNT_COLOR, "draw calls", stats->draw_calls, 0);
    add_row(table, COUNT_COLOR, "allocations", (double)stats->allocations, 0);
    add_row(table, COUNT_COLOR, "host MiB", (double)stats->bytes / MEBIBYTE, 1);
    add_row(table, COUNT_COLOR, "device MiB", (double)stats->gpu_bytes / MEBIBYTE, 1);
}

static sand_Status draw_table(const DebugInput *input, const Table *table) {
    const Pen *pen = input->pen;
    const float fitting =
        floorf((float)pen->clip.w / float_max((float)table->count + 3.0f * MARGIN, LEAST_LINES)) / pen->scale;
    const float size = float_clamp(fitting, SMALLEST_TEXT, TEXT_SIZE);
    const float line = roundf(size * pen->scale);
    const float margin = roundf(MARGIN * line);
    sand_Panel panel = sand_default_panel();
    panel.from = (Vec2){(float)pen->clip.z - margin - roundf(TABLE_WIDTH * line), margin};
    panel.to = (Vec2){(float)pen->clip.z - margin, 2.0f * margin + (float)table->count * line};
    sand_Label cells[2 * MAX_ROWS];
    for (uint32_t i = 0; i < 2 * table->count; i++) {
        const uint32_t number = i / 2;
        const Row *row = &table->rows[number];
        const bool is_value = i % 2;
        cells[i] = (sand_Label){
            .text = is_value ? row->value : row->name,
            .place = {is_value ? panel.to.x - margin : panel.from.x + margin, 1.5f * margin + (float)number * line},
            .anchor = {is_value, 0.0f},
            .size = size,
            .color = vec4_from(row->color, 1.0f),
        };
    }
    const sand_Overlay text = {
        .panels = &panel, .panel_count = 1, .labels = cells, .label_count = 2 * table->count};
    return sand_labels_build(&text, pen, input->memory, input->sprites);
}

sand_Status sand_debug_draw_table(const DebugInput *input, const sand_Stats *stats, const sand_Stats *before) {
    Table table;
    table.count = 0;
    if (input->debug->counters) {
        add_counters(&table, stats, input->debug->view);
    }
    if (input->debug->times) {
        add_times(&table, before);
    }
    return table.count > 0 ? draw_table(input, &table) : SAND_OK;
}
