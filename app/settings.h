// The command line, as docs/command.md describes it.
#pragma once

#include <sandtable/sandtable.h>

typedef enum Command { COMMAND_RENDER, COMMAND_VIEW, COMMAND_BENCH, COMMAND_DEMO } Command;

#define DEMO_SOURCE "demo"
#define RECORDING_EXTENSION ".sandrec"
#define STANDARD_OUTPUT "-"

typedef enum SourceKind { SOURCE_MODEL, SOURCE_SCENE, SOURCE_DEMO, SOURCE_RECORDING } SourceKind;

#define QUALITY_WORDS "low|medium|high" // In sand_Preset's order.

#define SHADOW_WORDS "cascaded|planar|stencil|none" // In sand_ShadowMode's order, and then this.
enum { SHADOWS_NONE = SAND_SHADOWS_STENCIL + 1 };

#define COVER_WORDS "auto|on|off" // In sand_CoverMode's order.

// The last four are in sand_DebugView's order.
#define DEBUG_WORDS "off|counters|occluders|cascades|levels|overdraw|wireframe"
typedef enum DebugPage { DEBUG_OFF, DEBUG_COUNTERS, DEBUG_OCCLUDERS } DebugPage;

enum { MAX_PACKAGES = 64 };

typedef struct Settings {
    uint32_t command; // A Command.
    const char *source, *output, *minimap, *record;
    SourceKind source_kind;
    const char *packages[MAX_PACKAGES]; // Lowest first. With none, assets are read from their source files.
    uint32_t package_count;

    uint32_t backend; // A sand_Backend.
    uint32_t threads; // 0 for the library's default.
    uint32_t size[2];
    uint32_t preset;          // A sand_Preset.
    const char *quality_file; // Takes the preset's place.
    bool quality_given;
    uint32_t tone_mapper; // A sand_ToneMapper.
    uint32_t shadows;     // One of SHADOW_WORDS.
    bool shadows_given, soft_shadows;
    uint32_t cover; // A sand_CoverMode.
    bool cover_given;
    uint32_t debug; // A DebugPage, or one of the pages after those.
    bool tone_mapper_given, debug_given, exposure_given, size_given;
    float exposure;
    const char *environment;
    bool no_sun, transparent;

    const char *camera_name;
    sand_Vec3 eye, target;
    float fov;
    bool eye_given, target_given, fov_given;

    int32_t viewer; // SAND_NO_PLAYER for the source's own.
    uint32_t bars;  // A sand_BarMode.
    bool bars_given;

    uint32_t frame, units, seed;
    bool plain, tour;
    bool demo_option_given;

    uint32_t frames[2]; // The first, and the one after the last, which is UINT32_MAX if it was left open.
    bool frames_given;
    float fps;      // What `frames` counts. With 0, a recording's own frames, or else the demo's.
    uint32_t track; // Of a recording.
    bool no_text, recording_option_given;

    uint32_t samples;
    uint32_t minutes; // Of battle to time, or 0.
    bool json;
} Settings;

// `arguments` follows the program's name, and ends with null.
bool parse_settings(char **arguments, Settings *settings);
void print_help(void (*print_further_options)(void));

// Frames a second, for --frames.
double frame_rate(const Settings *settings);
