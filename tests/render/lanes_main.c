// Compiled without the wider instructions, so that it can ask whether the processor has them.
#include "render/lanes.h"

#include <stdio.h>

int main(void) {
#ifdef NEEDED_FEATURE
    if (!__builtin_cpu_supports(NEEDED_FEATURE)) {
        puts("skipped: this processor lacks " NEEDED_FEATURE);
        return SKIPPED_STATUS;
    }
#endif
    return run_lanes_tests();
}
