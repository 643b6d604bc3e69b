#include "kit.h"

int main(void) {
    return (run_container_tests() | run_codec_tests() | run_sample_tests()) != 0;
}
