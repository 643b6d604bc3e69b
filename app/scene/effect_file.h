// A scene file's "effects".
#pragma once

#include "support/json.h"
#include "support/list.h"

#include <sandtable/effects.h>

typedef struct PresetCue {
    uint32_t preset; // A sand_EffectPreset.
    sand_Cue cue;    // With no effect yet.
} PresetCue;

typedef LIST(PresetCue) PresetCues;

// Into PresetCues.
JsonReader read_effects;
