#include "import/uri.h"

#include <SDL3/SDL_stdinc.h>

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

// 0 if there is none.
static size_t scheme_length(const char *uri) {
    size_t length = 0;
    while (SDL_isalnum((unsigned char)uri[length]) || (uri[length] && strchr("+-.", uri[length]))) {
        length++;
    }
    return uri[length] == ':' ? length : 0;
}

static bool has_drive(const char *path) {
    return scheme_length(path) == 1;
}

// Of "file:a", "file:/a", "file:///a", "file://localhost/a", "file:///C:/a" and "file://C:/a", leaves the path.
static const char *skip_file_scheme(const char *uri) {
    const char *path = uri + strlen("file:");
    if (SDL_strncasecmp(path, "//localhost/", strlen("//localhost/")) == 0) {
        path += strlen("//localhost");
    } else if (strncmp(path, "//", 2) == 0 && (path[2] == '/' || has_drive(path + 2))) {
        path += 2;
    }
    return path[0] == '/' && has_drive(path + 1) ? path + 1 : path;
}

sand_Status sand_uri_path(const char *uri, bool decode, UriPath *path) {
    AT_MOST(strlen(uri), MAX_PATH_BYTES, "bytes in a path");
    *path = (UriPath){0};
    const size_t size = decode ? decode_percents(uri, path->text) : SDL_strlcpy(path->text, uri, sizeof path->text);
    VALID(size == strlen(path->text), "\"%s\" is not a file name", uri);
    for (char *c = strchr(path->text, '\\'); c; c = strchr(c, '\\')) {
        *c = '/';
    }
    // A scheme of one letter is a Windows drive.
    const size_t scheme = scheme_length(uri);
    if (scheme > 1) {
        SUPPORTED(SDL_strncasecmp(uri, "file:", strlen("file:")) == 0,
                  "the URI scheme \"%.*s\" is not read, only data URIs and files: %.200s", (int)SDL_min(scheme, 32),
                  uri, uri);
        const char *rest = skip_file_scheme(path->text);
        memmove(path->text, rest, strlen(rest) + 1);
    }
    const char *text = path->text;
    VALID(text[0] && text[strlen(text) - 1] != '/', "\"%s\" is not a file name", uri);
    path->root = text[0] == '/'    ? (text[1] == '/' ? ROOT_HOST : ROOT_LOCAL)
                 : has_drive(text) ? ROOT_LOCAL
                                   : ROOT_NONE;
    return SAND_OK;
}
