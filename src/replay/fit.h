// Fitting a recorded frame's interface to another size or viewer.
#pragma once

#include "base/memory.h"

#include <sandtable/recording.h>

// Zeroed is empty.
typedef struct Fitting {
    ARRAY(sand_Panel) panels;
    ARRAY(sand_Label) labels;
} Fitting;

// Whatever the adjustment has replaced is left alone. The frame may then point into the fitting.
sand_Status sand_fit_frame(Fitting *fitting, Memory *memory, const sand_ReplayFrame *recorded,
                           sand_ReplayFrame *adjusted);

static inline void sand_fitting_free(Fitting *fitting, Memory *memory) {
    ARRAY_FREE(memory, &fitting->panels);
    ARRAY_FREE(memory, &fitting->labels);
}
