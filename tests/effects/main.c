// One program for all, so that the GPU starts once.
#include "effects/kit.h"

int main(void) {
    return rig_end_program(test_looks() + test_motion() + test_lifetimes() + test_budget() + test_secrecy());
}
