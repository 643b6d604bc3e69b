// What every parser shares: a view of bytes, and ways to refuse them.
#pragma once

#include "base/error.h"

#include <string.h>

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

static inline bool bytes_start_with(Bytes bytes, const char *prefix) {
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

static inline bool bytes_hold(Bytes bytes, uint64_t offset, uint64_t size) {
    return offset <= bytes.size && size <= bytes.size - offset;
}

static inline Bytes bytes_from(Bytes bytes, size_t offset) {
    return (Bytes){bytes.data + offset, bytes.size - offset};
}

static inline uint32_t read_little_u16(const uint8_t *data) {
    return data[0] | (uint32_t)data[1] << 8;
}

static inline uint32_t read_little_u32(const uint8_t *data) {
    return read_little_u16(data) | read_little_u16(data + 2) << 16;
}

// Returns `status`, with a message, from the calling function unless `condition` holds.
#define ENSURE(condition, status, ...)                                                                             \
    do {                                                                                                           \
        if (!(condition)) {                                                                                        \
            return FAIL(status, __VA_ARGS__);                                                                      \
        }                                                                                                          \
    } while (0)

#define VALID(condition, ...) ENSURE(condition, SAND_ERROR_BAD_DATA, __VA_ARGS__)
#define SUPPORTED(condition, ...) ENSURE(condition, SAND_ERROR_UNSUPPORTED, __VA_ARGS__)

// Returns SAND_ERROR_LIMIT from the calling function if there are more than `limit` of `what`.
#define AT_MOST(count, limit, what)                                                                                \
    ENSURE((count) <= (limit), SAND_ERROR_LIMIT, "over the limit of %llu %s", (unsigned long long)(limit), what)

// Like TRY, but puts the place in front of the message: "model.glb: mesh 2: accessor 7: ...".
#define TRY_IN(call, format, ...)                                                                                  \
    do {                                                                                                           \
        const sand_Status tried = (call);                                                                          \
        if (tried != SAND_OK) {                                                                                    \
            return FAIL(tried, format ": %s", __VA_ARGS__, sand_error_message());                                  \
        }                                                                                                          \
    } while (0)
