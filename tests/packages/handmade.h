// Packages that are put together byte by byte from docs/formats.md, with none of the library's code.
#pragma once

#include "base/input.h"

typedef struct Handmade {
    uint8_t id; // Every byte of its GUID.
    const char *name;
    Bytes plain;
    uint8_t codec, cipher, flags;
} Handmade;

typedef struct File {
    uint8_t *data; // In the pool.
    size_t size;
} File;

// `manifest` may be null. Names are placed from the file's start, or from that of the strings.
File make_package(const Handmade *entries, uint32_t count, const char *manifest, bool relative_names);

// After a change to the header.
void mend_header(uint8_t *package);

uint64_t get_number(const uint8_t *at, size_t size);
void put_number(uint8_t *at, size_t size, uint64_t value);
