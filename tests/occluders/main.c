#include "occluders/kit.h"

int main(void) {
    return rig_end_program(test_cores() + test_cases() + test_towns() + test_debug());
}
