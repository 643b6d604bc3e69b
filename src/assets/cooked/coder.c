#include "assets/cooked/coder.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie in memory");

sand_Status sand_coder_finish(Coder *coder) {
    EXPECT(coder, coder->input.size == 0, "%zu bytes follow its end", coder->input.size);
    return coder->status;
}

void sand_code_span(Coder *coder, const uint8_t **data, size_t size) {
    if (sand_reading(coder)) {
        EXPECT(coder, size <= coder->input.size, "it is cut short");
        *data = coder->input.data;
        if (sand_coding(coder) && size > 0) {
            coder->input = bytes_from(coder->input, size);
        }
        return;
    }
    const size_t start = coder->output->count;
    ATTEMPT(coder, ARRAY_RESIZE(coder->memory, coder->output, start + size));
    if (sand_coding(coder) && size > 0) {
        memcpy(coder->output->items + start, *data, size);
    }
}

void sand_code_bytes(Coder *coder, void *data, size_t size) {
    const uint8_t *span = data;
    sand_code_span(coder, &span, size);
    if (!sand_reading(coder) || size == 0) {
        return;
    }
    if (sand_coding(coder)) {
        memcpy(data, span, size);
    } else {
        memset(data, 0, size);
    }
}

void sand_code_u8(Coder *coder, uint8_t *value) {
    sand_code_bytes(coder, value, sizeof *value);
}

void sand_code_u16(Coder *coder, uint16_t *value) {
    sand_code_bytes(coder, value, sizeof *value);
}

void sand_code_u32(Coder *coder, uint32_t *value) {
    sand_code_bytes(coder, value, sizeof *value);
}

void sand_code_u64(Coder *coder, uint64_t *value) {
    sand_code_bytes(coder, value, sizeof *value);
}

void sand_code_bool(Coder *coder, bool *value) {
    uint8_t byte = !sand_reading(coder) && *value;
    sand_code_u8(coder, &byte);
    EXPECT(coder, byte <= 1, "a flag is %u, not 0 or 1", byte);
    if (sand_reading(coder)) {
        *value = byte == 1;
    }
}

uint32_t sand_code_number(Coder *coder, uint32_t value, uint32_t least, uint32_t most, const char *what) {
    sand_code_u32(coder, &value);
    EXPECT(coder, value >= least && value <= most, "%s is %u, not from %u to %u", what, value, least, most);
    return sand_coding(coder) ? value : 0;
}

void sand_code_floats(Coder *coder, void *floats, size_t count, float least, float most, const char *what) {
    sand_code_bytes(coder, floats, count * sizeof(float));
    for (size_t i = 0; i < count && sand_coding(coder); i++) {
        float value;
        memcpy(&value, (const uint8_t *)floats + i * sizeof value, sizeof value);
        EXPECT(coder, float_within(value, least, most), "%s has %g, not from %g to %g", what, value, least, most);
    }
}

void sand_code_count(Coder *coder, void *array, size_t count, size_t item_size, size_t least_bytes, uint32_t limit,
                     const char *what) {
    uint32_t coded = (uint32_t)count;
    sand_code_u32(coder, &coded);
    if (sand_coding(coder) && coded > limit) {
        coder->status = FAIL(SAND_ERROR_LIMIT, "%u %s are over the limit of %u", coded, what, limit);
    }
    if (sand_reading(coder)) {
        EXPECT(coder, coded <= coder->input.size / least_bytes, "it is too short for %u %s", coded, what);
        ATTEMPT(coder, sand_array_resize_zeroed(coder->memory, array, item_size, coded));
    }
}
