#include "post/suites.h"
#include "support/rig.h"

int main(void) {
    return rig_end_program(run_bloom_tests() + run_volume_tests() + run_pass_tests() + run_quality_tests());
}
