// The records of an Open Asset Package, version 1.1: see docs/formats.md.
#pragma once

#include "assets/cooked/coder.h"
#include "assets/cooked/guid.h"

enum { OAP_HEADER_BYTES = 64, OAP_ENTRY_BYTES = 64, OAP_MAJOR = 1, OAP_MINOR = 1 };
enum { OAP_SORTED = 1, OAP_HAS_MANIFEST = 2, OAP_HAS_TOMBSTONES = 8 }; // A header's flags.
enum { OAP_TOMBSTONE = 1 };                                            // An entry's.
enum { OAP_STORED = 0, OAP_DEFLATE = 1, OAP_ZSTD = 2, OAP_CHUNKED = 0x80 };
enum { OAP_IMAGE = 2, OAP_MODEL = 4, OAP_MATERIAL = 6 };

// docs/formats.md states these limits.
enum { MAX_OAP_STRING_BYTES = 1 << 25, MAX_MANIFEST_BYTES = 1 << 20 };

typedef struct OapHeader {
    uint16_t major, minor;
    uint32_t flags, count;
    uint64_t index_offset, index_size, strings_offset, strings_size, manifest_offset;
    uint32_t manifest_size;
} OapHeader;

typedef struct OapEntry {
    sand_Guid guid;
    uint64_t offset, stored_size, size;
    uint32_t crc;
    uint8_t codec, type, cipher, flags;
    uint32_t name_offset; // In the file, but from the start of the strings once a package is open.
    uint16_t name_length, link_count;
    uint64_t links_offset;
} OapEntry;

// With its magic number and its CRC. The coder must be at the start of its input or output.
void sand_code_oap_header(Coder *coder, OapHeader *header);
void sand_code_oap_entry(Coder *coder, OapEntry *entry);

// In codecs.c. Fills `entry->size` bytes from the stored ones, and checks them against every CRC.
sand_Status sand_oap_unpack(const OapEntry *entry, Bytes stored, uint8_t *plain);
uint32_t sand_crc(const void *data, size_t size);

static inline bool is_tombstone(const OapEntry *entry) {
    return entry->flags & OAP_TOMBSTONE;
}
