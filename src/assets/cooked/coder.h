// One function states a format's layout, and a coder runs it in either direction: it appends each field to a blob,
// or fills it from bytes. Fields are little-endian, with no padding. Writing never changes a field.
//
// The first failure sticks. After it nothing is written, numbers read as 0 and arrays as empty, so a layout needs
// to ask sand_coding() only before it uses a field as an index.
#pragma once

#include "base/input.h"
#include "base/maths.h"
#include "base/memory.h"

typedef ARRAY(uint8_t) Blob;

static inline Bytes blob_bytes(const Blob *blob) {
    return (Bytes){blob->items, blob->count};
}

// Set `output` to write, or else `input` to read.
typedef struct Coder {
    Memory *memory; // For the output, or for the arrays that are read.
    Blob *output;
    Bytes input; // What is left.
    sand_Status status;
} Coder;

static inline bool sand_reading(const Coder *coder) {
    return !coder->output;
}

static inline bool sand_coding(const Coder *coder) {
    return coder->status == SAND_OK;
}

// Fails with SAND_ERROR_BAD_DATA and a message unless `condition` holds. After a failure it is not evaluated.
#define EXPECT(coder, condition, ...)                                                                              \
    (void)(sand_coding(coder) && !(condition) && ((coder)->status = FAIL(SAND_ERROR_BAD_DATA, __VA_ARGS__)))

// Makes a call that returns a status, unless the coder has failed already.
#define ATTEMPT(coder, call) (void)(sand_coding(coder) && ((coder)->status = (call)))

// The coder's status, which is a failure too if any input is left over.
sand_Status sand_coder_finish(Coder *coder);

// Reading leaves `data` pointing into the input.
void sand_code_span(Coder *coder, const uint8_t **data, size_t size);
void sand_code_bytes(Coder *coder, void *data, size_t size);

void sand_code_u8(Coder *coder, uint8_t *value);
void sand_code_u16(Coder *coder, uint16_t *value);
void sand_code_u32(Coder *coder, uint32_t *value);
void sand_code_u64(Coder *coder, uint64_t *value);
void sand_code_bool(Coder *coder, bool *value); // One byte: 0 or 1.

// 32 bits, from `least` to `most`. `what` names the field in an error.
uint32_t sand_code_number(Coder *coder, uint32_t value, uint32_t least, uint32_t most, const char *what);

// The same for a field of any integer or enum type.
#define CODE_NUMBER(coder, field, least, most, what)                                                               \
    do {                                                                                                           \
        const uint32_t coded = sand_code_number(coder, (uint32_t)(field), least, most, what);                      \
        if (sand_reading(coder)) {                                                                                 \
            (field) = (__typeof__(field))coded;                                                                    \
        }                                                                                                          \
    } while (0)

// Floats from `least` to `most`, and so never NaN.
void sand_code_floats(Coder *coder, void *floats, size_t count, float least, float most, const char *what);

// The same for a field that is made of floats alone: a vector, a box, a matrix, an array of those.
#define CODE_FLOATS(coder, field, least, most, what)                                                               \
    sand_code_floats(coder, &(field), sizeof(field) / (sizeof(float)), least, most, what)

// An array's count. Reading makes that many zeroed items, if the input can hold them at `least_bytes` each.
#define CODE_COUNT(coder, array, least_bytes, limit, what)                                                         \
    sand_code_count(coder, array, (array)->count, sizeof(*(array)->items), least_bytes, limit, what)

void sand_code_count(Coder *coder, void *array, size_t count, size_t item_size, size_t least_bytes, uint32_t limit,
                     const char *what);
