// A recording's framing: a signature, and then chunks, each of which ends with at most one frame. Their contents
// are one Zstandard stream.
#pragma once

#include <libdeflate.h>
#include <sandtable/frame.h>

#define RECORDING_MAGIC "SANDREC\x1a"

enum { RECORDING_VERSION = 1, MAGIC_SIZE = 8, SIGNATURE_SIZE = MAGIC_SIZE + 4 };

// Of a chunk's calls, before compression or after. The largest texture fits.
#define MAX_CHUNK_BYTES 0x7fffffffu

// The stream's window, as a power of two.
enum { WINDOW_LOG = 21 };

typedef enum ChunkKind { CHUNK_CALLS, CHUNK_FRAME, CHUNK_MINIMAP, CHUNK_END } ChunkKind;

// As stored, in little-endian order. It says enough for frames to be listed without reading what follows.
typedef struct ChunkHeader {
    uint32_t kind;           // A ChunkKind.
    uint32_t size, checksum; // Of what follows.
    uint16_t width, height;  // From here on, it describes the frame.
    uint32_t view_index, view_generation;
    uint32_t time[2];      // A double. SAND_LATEST has been worked out.
    uint32_t own_checksum; // Of all the above.
} ChunkHeader;

_Static_assert(sizeof(ChunkHeader) == 36, "a chunk's header has no padding");

static inline uint32_t sand_chunk_checksum(const void *bytes, size_t size) {
    return libdeflate_crc32(0, bytes, size);
}

static inline uint32_t sand_header_checksum(const ChunkHeader *header) {
    return sand_chunk_checksum(header, offsetof(ChunkHeader, own_checksum));
}
