// What the benchmark measures.
#pragma once

#include "calls.h"

typedef struct Row {
    const char *name;
    Input input;
    Features features;
    Call *call; // Null to time frames. A table has only the one kind or the other.
} Row;

// Which row's time another's is divided by.
typedef enum Baseline { FIRST_ROW, FIRST_OF_PAIR } Baseline;

typedef struct Table {
    const char *name, *description;
    Baseline baseline;
    const Row *rows;
    size_t row_count;
    const Input *input; // In place of its rows'. May be null.
} Table;

extern const Table TABLES[];
extern const size_t TABLE_COUNT;
