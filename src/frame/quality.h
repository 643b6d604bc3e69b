// sand_Quality as a table, which presets, checks and files all go by.
#pragma once

#include <sandtable/renderer.h>

// An enum is a count that has words.
typedef enum QualityKind { QUALITY_FLAG, QUALITY_COUNT, QUALITY_NUMBER } QualityKind;

typedef struct QualityField {
    const char *name;
    size_t offset;
    QualityKind kind;
    const char *const *words; // What a file calls each value from 0 to `high`, or null.
    float presets[SAND_PRESET_HIGH + 1];
    float low, high;
    uint32_t step; // A count must be a multiple of this, unless it is 0.
} QualityField;

// The last has no name.
extern const QualityField sand_quality_fields[];

double sand_quality_value(const sand_Quality *quality, const QualityField *field);

// Refuses a value that is out of range, by the field's name.
sand_Status sand_quality_assign(sand_Quality *quality, const QualityField *field, double value);

sand_Status sand_check_quality(const sand_Quality *quality);

// By SDL's name for a GPU.
sand_Preset sand_preset_for_gpu(const char *name);
