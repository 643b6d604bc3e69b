// Each input is played as it is, and then as a loose tape, whose checksums cannot stand in the fuzzer's way.
#include "recording/tape.h"
#include "support/pool.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Tape input = {memcpy(pool_allocate(size), data, size), size};
    try_tape(input);
    try_tape(seal_tape(input));
    pool_empty();
    return 0;
}
