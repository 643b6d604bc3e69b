#include "kit.h"

int main(void) {
    return rig_end_program(run_format_tests() + run_cooking_tests() + run_loading_tests() + run_command_tests());
}
