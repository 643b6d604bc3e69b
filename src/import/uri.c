#include "import/uri.h"

#include <SDL3/SDL_stdinc.h>

enum { MAX_PATH_BYTES = 1024 };

// Returns the decoded size, which is at most the text's. Exporters forget to escape "%" itself, so one that starts
// no escape stands for itself.
static size_t decode_percents(const char *text, char *decoded) {
    size_t size = 0;
    for (; *text; text++) {
        if (text[0] == '%' && SDL_isxdigit((unsigned char)text[1]) && SDL_isxdigit((unsigned char)text[2])) {
            const char digits[] = {text[1], text[2], '\0'};
            decoded[size++] = (char)SDL_strtol(digits, NULL, 16);
            text += 2;
        } else {
            decoded[size++] = *text;
        }
    }
    return size;
}

// Negative for anything else.
static int base64_digit(char c) {
    if (c >= 'A' && c <= 'Z') {
        return c - 'A';
    }
    if (c >= 'a' && c <= 'z') {
        return c - 'a' + 26;
    }
    if (c >= '0' && c <= '9') {
        return c - '0' + 52;
    }
    if (c == '+') {
        return 62;
    }
    return c == '/' ? 63 : -1;
}

// In place. Padding is optional, and lines may be wrapped.
static sand_Status decode_base64(char *text, size_t *size) {
    size_t decoded = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    bool padded = false;
    for (size_t i = 0; i < *size; i++) {
        const int digit = base64_digit(text[i]);
        if (digit < 0 || padded) {
            VALID(text[i] == '=' || SDL_isspace((unsigned char)text[i]), "bad base64 at character %zu", i + 1);
            padded |= text[i] == '=';
            continue;
        }
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            text[decoded++] = (char)(bits >> bit_count);
        }
    }
    *size = decoded;
    return SAND_OK;
}

bool sand_is_data_uri(const char *uri) {
    return SDL_strncasecmp(uri, "data:", strlen("data:")) == 0;
}

sand_Status sand_decode_data_uri(Arena *arena, const char *uri, Bytes *bytes) {
    const char *comma = strchr(uri, ',');
    VALID(comma, "the data URI has no comma");
    char *data;
    TRY(ARENA_NEW(arena, data, strlen(comma)));
    size_t size = decode_percents(comma + 1, data);
    const size_t marker_size = strlen(";base64");
    if ((size_t)(comma - uri) >= marker_size && SDL_strncasecmp(comma - marker_size, ";base64", marker_size) == 0) {
        TRY(decode_base64(data, &size));
    }
    *bytes = (Bytes){(const uint8_t *)data, size};
    return SAND_OK;
}

// Up to and including the last separator.
static size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] != '/' && path[length - 1] != '\\') {
        length--;
    }
    return length;
}

// 0 if there is none.
static size_t scheme_length(const char *uri) {
    size_t length = 0;
    while (SDL_isalnum((unsigned char)uri[length]) || (uri[length] && strchr("+-.", uri[length]))) {
        length++;
    }
    return uri[length] == ':' ? length : 0;
}

sand_Status sand_resolve_uri(Arena *arena, const char *base, const char *uri, const char **path) {
    // A scheme of one letter is a Windows drive.
    const size_t scheme = scheme_length(uri);
    SUPPORTED(scheme <= 1, "the URI scheme \"%.*s\" is not read, only data URIs and relative paths: %.200s",
              (int)SDL_min(scheme, 32), uri, uri);
    AT_MOST(strlen(uri), MAX_PATH_BYTES, "bytes in a path");

    const size_t folder = folder_length(base);
    char *joined;
    TRY(ARENA_NEW_ZEROED(arena, joined, folder + strlen(uri) + 1));
    memcpy(joined, base, folder);
    char *relative = joined + folder;
    const size_t length = decode_percents(uri, relative);
    VALID(length > 0 && length == strlen(relative), "\"%s\" is not a file name", uri);
    for (char *c = strchr(relative, '\\'); c; c = strchr(c, '\\')) {
        *c = '/';
    }
    SUPPORTED(relative[0] != '/' && scheme_length(relative) != 1,
              "the path \"%s\" is absolute; it must be relative to the model", uri);
    *path = joined;
    return SAND_OK;
}
