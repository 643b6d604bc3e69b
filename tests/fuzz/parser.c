// The entry point for each parser in tests/parsers. The build says which.
#include "parsers/parsers.h"

#ifndef PARSER // As for clang-tidy.
#define PARSER "glb"
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    find_parser(PARSER)->read(PARSER, (Bytes){data, size});
    return 0;
}
