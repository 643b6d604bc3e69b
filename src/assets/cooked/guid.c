#include "assets/cooked/guid.h"

#include <SDL3/SDL_stdinc.h>

enum { DIGITS = 32, TEXT_LENGTH = 36 };

static const char HEXADECIMAL[] = "0123456789abcdef";

static bool follows_hyphen(size_t digit) {
    return digit == 8 || digit == 12 || digit == 16 || digit == 20;
}

sand_GuidText sand_guid_text(sand_Guid guid) {
    sand_GuidText result = {0};
    char *next = result.text;
    for (size_t digit = 0; digit < DIGITS; digit++) {
        if (follows_hyphen(digit)) {
            *next++ = '-';
        }
        *next++ = HEXADECIMAL[guid.bytes[digit / 2] >> (digit % 2 ? 0 : 4) & 15];
    }
    return result;
}

bool sand_parse_guid(const char *text, sand_Guid *guid) {
    const size_t length = text && guid ? strlen(text) : 0;
    if (length != DIGITS && length != TEXT_LENGTH) {
        return false;
    }
    sand_Guid parsed = {0};
    for (size_t digit = 0; digit < DIGITS; digit++) {
        if (length == TEXT_LENGTH && follows_hyphen(digit) && *text++ != '-') {
            return false;
        }
        const char *found = strchr(HEXADECIMAL, SDL_tolower((unsigned char)*text++));
        if (!found) {
            return false;
        }
        parsed.bytes[digit / 2] = (uint8_t)(parsed.bytes[digit / 2] << 4 | (found - HEXADECIMAL));
    }
    *guid = parsed;
    return true;
}

int sand_compare_guids(const void *first, const void *second) {
    return memcmp(first, second, sizeof(sand_Guid));
}

sand_Guid sand_guid_of(const void *data, size_t size) {
    sand_Guid guid;
    for (uint32_t word = 0; word < 4; word++) {
        const uint32_t hash = SDL_murmur3_32(data, size, word * 0x9e3779b9u);
        for (uint32_t i = 0; i < 4; i++) {
            guid.bytes[4 * word + i] = (uint8_t)(hash >> 8 * i);
        }
    }
    guid.bytes[6] = (guid.bytes[6] & 0x0f) | 0x80;
    guid.bytes[8] = (guid.bytes[8] & 0x3f) | 0x80;
    return guid;
}

sand_Guid sand_guid_of_part(sand_Guid whole, const char *suffix) {
    const sand_Guid both[2] = {whole, sand_guid_of(suffix, strlen(suffix))};
    return sand_guid_of(both, sizeof both);
}
