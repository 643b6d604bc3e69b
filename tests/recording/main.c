#include "recording/suites.h"
#include "support/rig.h"

int main(void) {
    return rig_end_program(test_coding() + test_coverage() + test_faults() + test_playing());
}
