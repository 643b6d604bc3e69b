// The window's keys. One table serves for handling them and for the help.
#include "window/viewer.h"

#include "support/backend.h"
#include "support/failure.h"
#include "support/words.h"

#include <SDL3/SDL_bits.h>

enum { TOP_SPEED = 8 };

// Sets of sources.
enum {
    DEMO = 1 << SOURCE_DEMO,
    RECORDING = 1 << SOURCE_RECORDING,
    ANY = DEMO | RECORDING | 1 << SOURCE_MODEL | 1 << SOURCE_SCENE
};

typedef struct Key {
    SDL_Keycode code;
    uint32_t sources;
    const char *help;
    void (*press)(Viewer *viewer);
    Word (*state)(const Viewer *viewer); // Null, or what the key has chosen, which is also announced.
} Key;

// Each player in turn, and then a spectator.
static void next_viewer(Viewer *viewer) {
    Stage *stage = &viewer->source->stage;
    if (stage->viewer != SAND_NO_PLAYER) {
        const int32_t next = stage->viewer == SAND_SPECTATOR ? 0 : stage->viewer + 1;
        stage->viewer = next == DEMO_PLAYERS ? SAND_SPECTATOR : next;
        stage->selected.count = 0;
        viewer->selection.placing = false;
    }
}

static Word viewer_state(const Viewer *viewer) {
    const int32_t player = viewer->source->stage.viewer;
    return word_at("player 0|player 1|spectator", player < 0 ? DEMO_PLAYERS : (uint32_t)player);
}

// As recorded, a spectator, and then each player in turn.
static void next_recorded_viewer(Viewer *viewer) {
    Stage *stage = &viewer->source->stage;
    if (stage->viewer == SAND_NO_PLAYER) {
        stage->viewer = SAND_SPECTATOR;
    } else {
        const int32_t next = stage->viewer == SAND_SPECTATOR ? 0 : stage->viewer + 1;
        stage->viewer = next < (int32_t)stage->map.field.player_count ? next : SAND_NO_PLAYER;
    }
}

static Word recorded_viewer_state(const Viewer *viewer) {
    const int32_t player = viewer->source->stage.viewer;
    Word word = word_at("as recorded|spectator", player == SAND_SPECTATOR);
    if (player >= 0) {
        SDL_snprintf(word.text, sizeof word.text, "player %d", player);
    }
    return word;
}

static void next_quality(Viewer *viewer) {
    Settings *settings = viewer->source->settings;
    settings->preset = next_word(QUALITY_WORDS, settings->preset);
    settings->quality_file = NULL;
    settings->quality_given = true;
    viewer->source->quality = sand_preset_quality((sand_Preset)settings->preset);
}

static Word quality_state(const Viewer *viewer) {
    const Settings *settings = viewer->source->settings;
    if (viewer->source->playback && !settings->quality_given) {
        return word_at("as recorded", 0);
    }
    return settings->quality_file ? word_at("file", 0) : word_at(QUALITY_WORDS, settings->preset);
}

static void next_shadows(Viewer *viewer) {
    Settings *settings = viewer->source->settings;
    settings->shadows = next_word(SHADOW_WORDS, source_shadows(viewer->source));
    settings->shadows_given = true;
}

static Word shadows_state(const Viewer *viewer) {
    return word_at(SHADOW_WORDS, source_shadows(viewer->source));
}

static void other_backend(Viewer *viewer) {
    sand_Renderer *renderer = viewer->source->stage.renderer;
    const bool on_gpu = sand_renderer_info(renderer).backend == SAND_BACKEND_GPU;
    if (!switch_backend(renderer, on_gpu ? SAND_BACKEND_CPU : SAND_BACKEND_GPU)) {
        give_notice(viewer, "Cannot switch to the %s: %s", on_gpu ? "CPU" : "GPU", sand_error_message());
    }
}

static Word backend_state(const Viewer *viewer) {
    return word_at(BACKEND_WORDS, sand_renderer_info(viewer->source->stage.renderer).backend);
}

static void next_speed(Viewer *viewer) {
    viewer->speed = viewer->speed < TOP_SPEED ? 2 * viewer->speed : 1;
}

static Word speed_state(const Viewer *viewer) {
    return word_at("1x|2x|4x|8x", (uint32_t)SDL_MostSignificantBitIndex32(viewer->speed));
}

static Word on_or_off(bool on) {
    return word_at("off|on", on);
}

static void toggle_pause(Viewer *viewer) {
    viewer->paused = !viewer->paused;
}

static Word pause_state(const Viewer *viewer) {
    return on_or_off(viewer->paused);
}

static void toggle_placing(Viewer *viewer) {
    viewer->selection.placing = !viewer->selection.placing && viewer->source->stage.viewer >= 0;
}

static Word placing_state(const Viewer *viewer) {
    return on_or_off(viewer->selection.placing);
}

static void toggle_minimap(Viewer *viewer) {
    viewer->source->stage.minimap = !viewer->source->stage.minimap;
}

static Word minimap_state(const Viewer *viewer) {
    return on_or_off(viewer->source->stage.minimap);
}

static void next_debug_page(Viewer *viewer) {
    Settings *settings = viewer->source->settings;
    settings->debug = next_word(DEBUG_WORDS, settings->debug);
    settings->debug_given = true;
}

static Word debug_state(const Viewer *viewer) {
    return word_at(DEBUG_WORDS, viewer->source->settings->debug);
}

static void toggle_help(Viewer *viewer) {
    viewer->shows_help = !viewer->shows_help;
}

static void take_screenshot(Viewer *viewer) {
    char path[32];
    uint32_t number = 0;
    do {
        SDL_snprintf(path, sizeof path, "sandtable-%03u.png", ++number);
    } while (SDL_GetPathInfo(path, NULL));
    sand_Frame frame;
    if (describe_frame(viewer, &frame) && sand_save_screenshot(viewer->window, &frame, path) == SAND_OK) {
        give_notice(viewer, "Wrote %s", path);
    } else {
        report_failure();
    }
}

static void escape(Viewer *viewer) {
    viewer->closing = !viewer->selection.placing;
    viewer->selection.placing = false;
}

static const Key KEYS[] = {
    {SDLK_T, DEMO, "Place a turret", toggle_placing, placing_state},
    {SDLK_V, DEMO, "Viewer", next_viewer, viewer_state},
    {SDLK_V, RECORDING, "Viewer", next_recorded_viewer, recorded_viewer_state},
    {SDLK_G, ANY, "Quality", next_quality, quality_state},
    {SDLK_B, ANY, "Back end", other_backend, backend_state},
    {SDLK_L, ANY, "Shadows", next_shadows, shadows_state},
    {SDLK_F, DEMO | RECORDING, "Speed", next_speed, speed_state},
    {SDLK_P, DEMO | RECORDING, "Pause", toggle_pause, pause_state},
    {SDLK_COMMA, RECORDING, "A frame back", step_back, NULL},
    {SDLK_PERIOD, RECORDING, "A frame on", step_forwards, NULL},
    {SDLK_PAGEUP, RECORDING, "5 seconds back", seek_back, NULL},
    {SDLK_PAGEDOWN, RECORDING, "5 seconds on", seek_forwards, NULL},
    {SDLK_M, ANY, "Minimap", toggle_minimap, minimap_state},
    {SDLK_SPACE, ANY, "Debug", next_debug_page, debug_state},
    {SDLK_HOME, ANY, "Reset the camera", reset_camera, NULL},
    {SDLK_F12, ANY, "Save a picture", take_screenshot, NULL},
    {SDLK_H, ANY, "Hide this help", toggle_help, NULL},
    {SDLK_ESCAPE, ANY, "Quit", escape, NULL},
};

static bool is_offered(const Viewer *viewer, const Key *key) {
    return key->sources >> viewer->source->settings->source_kind & 1;
}

static Word state_of(const Viewer *viewer, const Key *key) {
    return key->state ? key->state(viewer) : (Word){0};
}

void press_key(Viewer *viewer, SDL_Keycode code) {
    for (const Key *key = KEYS; key < KEYS + SDL_arraysize(KEYS); key++) {
        if (key->code == code && is_offered(viewer, key)) {
            const Word before = state_of(viewer, key);
            key->press(viewer);
            const Word after = state_of(viewer, key);
            if (SDL_strcmp(before.text, after.text) != 0) {
                give_notice(viewer, "%s: %s", key->help, after.text);
            }
        }
    }
}

void add_key_rows(Viewer *viewer) {
    for (const Key *key = KEYS; key < KEYS + SDL_arraysize(KEYS); key++) {
        if (is_offered(viewer, key)) {
            add_row(&viewer->hud, "%s\t%s\t%s", SDL_GetKeyName(key->code), key->help, state_of(viewer, key).text);
        }
    }
}
