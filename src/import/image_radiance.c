// Radiance pictures: a header of text, a line with the size and orientation, and scanlines of pixels that share an
// exponent, either flat or in one of two run-length codes.
#include "import/hdr_image.h"

#include <SDL3/SDL_stdinc.h>

enum { MAX_LINE = 256 };

#define CUT_SHORT "the file is cut short"

typedef struct Header {
    Primaries primaries;
    bool is_xyz;
    Vec3 exposure; // What the pixels have been multiplied by.
} Header;

// Where scanlines and their pixels go in the image.
typedef struct Order {
    uint32_t line_count, line_length;
    ptrdiff_t first, line_step, pixel_step;
} Order;

typedef uint8_t Rgbe[4];

// Takes a line off `rest`, without the white space at its end. Only the start of a long one is kept.
static sand_Status take_line(Bytes *rest, char line[MAX_LINE]) {
    const uint8_t *end = memchr(rest->data, '\n', rest->size);
    VALID(end, "the file ends within its header");
    size_t length = SDL_min((size_t)(end - rest->data), MAX_LINE - 1);
    while (length > 0 && SDL_isspace(rest->data[length - 1])) {
        length--;
    }
    memcpy(line, rest->data, length);
    line[length] = '\0';
    *rest = bytes_from(*rest, (size_t)(end + 1 - rest->data));
    return SAND_OK;
}

// Whether the line is `name` and then `count` numbers. Radiance itself writes them with exponents, and no locale
// may change how they read, which rules out both SDL's parser and C's.
static bool read_numbers(const char *line, const char *name, float *numbers, size_t count) {
    if (SDL_strncmp(line, name, SDL_strlen(name)) != 0) {
        return false;
    }
    const char *text = line + SDL_strlen(name);
    for (size_t i = 0; i < count; i++) {
        text += strspn(text, " \t");
        const bool negative = *text == '-';
        text += *text == '-' || *text == '+';
        const char *start = text;
        double value = 0.0;
        double place = 1.0;
        for (bool in_fraction = false; SDL_isdigit(*text) || (*text == '.' && !in_fraction); text++) {
            value = *text == '.' ? value : 10.0 * value + (*text - '0');
            place *= in_fraction ? 10.0 : 1.0;
            in_fraction |= *text == '.';
        }
        if (text == start) {
            return false;
        }
        char *end = NULL;
        const long exponent = SDL_tolower(*text) == 'e' ? SDL_strtol(text + 1, &end, 10) : 0;
        text = end ? end : text;
        numbers[i] = (float)(fmin(value / place * pow(10.0, (double)exponent), 1e30) * (negative ? -1.0 : 1.0));
    }
    return true;
}

static sand_Status read_setting(const char *line, Header *header) {
    float numbers[8];
    if (SDL_strncmp(line, "FORMAT=", 7) == 0) {
        const char *format = line + 7 + strspn(line + 7, " \t");
        header->is_xyz = SDL_strcmp(format, "32-bit_rle_xyze") == 0;
        SUPPORTED(header->is_xyz || SDL_strcmp(format, "32-bit_rle_rgbe") == 0,
                  "its FORMAT is neither 32-bit_rle_rgbe nor 32-bit_rle_xyze");
    } else if (read_numbers(line, "EXPOSURE=", numbers, 1)) {
        // Some writers put 0 for none.
        header->exposure = vec3_scale(header->exposure, numbers[0] == 0.0f ? 1.0f : numbers[0]);
    } else if (read_numbers(line, "COLORCORR=", numbers, 3)) {
        header->exposure = vec3_mul(header->exposure, (Vec3){numbers[0], numbers[1], numbers[2]});
    } else if (read_numbers(line, "PRIMARIES=", numbers, 8)) {
        memcpy(&header->primaries, numbers, sizeof header->primaries);
    }
    return SAND_OK;
}

static sand_Status read_header(Bytes *rest, Header *header) {
    *header = (Header){.exposure = {1, 1, 1}};
    char line[MAX_LINE];
    do {
        TRY(take_line(rest, line));
        TRY(read_setting(line, header));
    } while (line[0] != '\0');
    VALID(vec3_within(header->exposure, 1e-20f, 1e20f), "its EXPOSURE or COLORCORR is negative or out of range");
    return SAND_OK;
}

// Reads a half of a line such as "-Y 512 +X 1024".
static bool read_axis(char **text, char *sign, char *axis, long long *count) {
    char *start = *text + strspn(*text, " \t");
    if ((start[0] != '+' && start[0] != '-') || (start[1] != 'X' && start[1] != 'Y')) {
        return false;
    }
    *sign = start[0];
    *axis = start[1];
    *count = SDL_strtoll(start + 2, text, 10);
    return true;
}

// The first axis runs from scanline to scanline. Y points up the picture.
static sand_Status read_order(Bytes *rest, Arena *arena, HdrImage *image, Order *order) {
    char line[MAX_LINE];
    TRY(take_line(rest, line));
    char *text = line;
    char signs[2];
    char axes[2];
    long long counts[2];
    VALID(read_axis(&text, &signs[0], &axes[0], &counts[0]) && read_axis(&text, &signs[1], &axes[1], &counts[1]) &&
              axes[0] != axes[1],
          "its header is not followed by a size, such as \"-Y 512 +X 1024\"");
    TRY(sand_allocate_hdr_image(arena, counts[axes[0] == 'Y'], counts[axes[0] == 'X'], image));
    ptrdiff_t first = 0;
    ptrdiff_t steps[2];
    for (int i = 0; i < 2; i++) {
        const ptrdiff_t stride = axes[i] == 'X' ? 1 : (ptrdiff_t)image->width;
        const bool forwards = (axes[i] == 'X') == (signs[i] == '+');
        steps[i] = forwards ? stride : -stride;
        first += forwards ? 0 : stride * (ptrdiff_t)(counts[i] - 1);
    }
    *order = (Order){(uint32_t)counts[0], (uint32_t)counts[1], first, steps[0], steps[1]};
    return SAND_OK;
}

// A count over 128 repeats one byte, and any other is followed by so many bytes.
static sand_Status read_channel_runs(Bytes *rest, Rgbe *line, uint32_t length, int channel) {
    for (uint32_t x = 0; x < length;) {
        VALID(rest->size >= 2, CUT_SHORT);
        const bool repeats = rest->data[0] > 128;
        const uint32_t count = repeats ? rest->data[0] - 128u : rest->data[0];
        const size_t size = repeats ? 2 : 1 + count;
        VALID(count <= length - x, "a run is longer than the scanline");
        VALID(rest->size >= size, CUT_SHORT);
        const uint8_t *bytes = rest->data + 1;
        for (uint32_t i = 0; i < count; i++) {
            line[x++][channel] = bytes[repeats ? 0 : i];
        }
        *rest = bytes_from(*rest, size);
    }
    return SAND_OK;
}

// A pixel of (1, 1, 1, n) repeats the last one n times. Each further one in a row gives the count's next byte.
static sand_Status read_pixel_runs(Bytes *rest, Rgbe *line, uint32_t length) {
    uint32_t shift = 0;
    for (uint32_t x = 0; x < length; *rest = bytes_from(*rest, sizeof(Rgbe))) {
        VALID(rest->size >= sizeof(Rgbe), CUT_SHORT);
        if (x == 0 || !bytes_start_with(*rest, "\1\1\1")) {
            memcpy(line[x++], rest->data, sizeof(Rgbe));
            shift = 0;
            continue;
        }
        VALID(shift <= 8 && (uint32_t)rest->data[3] << shift <= length - x, "a run is longer than the scanline");
        for (const uint32_t end = x + ((uint32_t)rest->data[3] << shift); x < end; x++) {
            memcpy(line[x], line[x - 1], sizeof(Rgbe));
        }
        shift += 8;
    }
    return SAND_OK;
}

static sand_Status read_scanline(Bytes *rest, Rgbe *line, uint32_t length) {
    if (length < 8 || rest->size < 4 || !bytes_start_with(*rest, "\2\2") || rest->data[2] >= 128) {
        return read_pixel_runs(rest, line, length);
    }
    VALID(((uint32_t)rest->data[2] << 8 | rest->data[3]) == length, "its length is not the picture's");
    *rest = bytes_from(*rest, 4);
    for (int channel = 0; channel < 4; channel++) {
        TRY(read_channel_runs(rest, line, length, channel));
    }
    return SAND_OK;
}

// Exponents too small for a normal float are black.
static Vec3 decode_pixel(const Rgbe pixel) {
    const float step = pixel[3] > 9 ? float_from_bits((pixel[3] - 9u) << 23) : 0.0f;
    return vec3_scale((Vec3){pixel[0], pixel[1], pixel[2]}, step);
}

sand_Status sand_read_radiance(Bytes file, Arena *arena, HdrImage *image) {
    Header header;
    Order order;
    Rgbe *line;
    TRY(read_header(&file, &header));
    TRY(read_order(&file, arena, image, &order));
    TRY(ARENA_NEW_ZEROED(arena, line, order.line_length));
    const Vec3 gain = {1.0f / header.exposure.x, 1.0f / header.exposure.y, 1.0f / header.exposure.z};
    for (uint32_t y = 0; y < order.line_count; y++) {
        TRY_IN(read_scanline(&file, line, order.line_length), "scanline %u", y);
        Vec3 *first = &image->pixels[order.first + (ptrdiff_t)y * order.line_step];
        for (uint32_t x = 0; x < order.line_length; x++) {
            first[(ptrdiff_t)x * order.pixel_step] = vec3_mul(decode_pixel(line[x]), gain);
        }
    }
    sand_convert_primaries(image, header.is_xyz ? XYZ_PRIMARIES : header.primaries);
    return SAND_OK;
}
