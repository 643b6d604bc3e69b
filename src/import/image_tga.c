// Truevision TGA, which the older model formats' textures often are.
#include "import/image.h"

enum { HEADER_SIZE = 18 };
enum { TYPE_MAPPED = 1, TYPE_COLOR = 2, TYPE_GREY = 3, TYPE_RUNS = 8 };
enum { ALPHA_BITS = 0x0F, RIGHT_FIRST = 0x10, TOP_FIRST = 0x20, RESERVED_BITS = 0xC0 };

typedef struct Header {
    uint32_t type, width, height, flags;
    bool has_runs;
    uint32_t pixel_size, entry_size; // Bytes.
    uint32_t first_entry, entry_count;
    size_t map_offset;
} Header;

static bool is_color_depth(uint32_t bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

// The format has no signature, but few other files start with a header that makes sense.
static bool read_header(Bytes file, Header *header) {
    if (file.size < HEADER_SIZE) {
        return false;
    }
    const uint8_t *data = file.data;
    *header = (Header){.type = data[2] & ~(uint32_t)TYPE_RUNS,
                       .has_runs = data[2] & TYPE_RUNS,
                       .first_entry = read_little_u16(data + 3),
                       .entry_count = data[1] ? read_little_u16(data + 5) : 0,
                       .entry_size = (data[7] + 7u) / 8,
                       .width = read_little_u16(data + 12),
                       .height = read_little_u16(data + 14),
                       .pixel_size = (data[16] + 7u) / 8,
                       .flags = data[17],
                       .map_offset = HEADER_SIZE + (size_t)data[0]};
    const bool is_narrow = data[16] == 8 || data[16] == 16;
    return data[1] <= 1 && (!data[1] || is_color_depth(data[7])) && !(header->flags & RESERVED_BITS) &&
           (header->type == TYPE_COLOR    ? is_color_depth(data[16])
            : header->type == TYPE_MAPPED ? is_narrow && data[1]
                                          : is_narrow && header->type == TYPE_GREY);
}

bool sand_is_tga(Bytes file) {
    return read_header(file, &(Header){0});
}

static uint8_t widen(uint32_t five_bits) {
    return (uint8_t)(((five_bits & 31) * UINT8_MAX + 15) / 31);
}

static void read_color(const uint8_t *data, uint32_t size, uint8_t *rgba) {
    if (size == 2) {
        const uint32_t bits = read_little_u16(data);
        memcpy(rgba, (uint8_t[]){widen(bits >> 10), widen(bits >> 5), widen(bits), UINT8_MAX}, 4);
    } else {
        memcpy(rgba, (uint8_t[]){data[2], data[1], data[0], size == 4 ? data[3] : UINT8_MAX}, 4);
    }
}

static sand_Status read_pixel(const Header *header, const uint8_t *map, const uint8_t *data, uint8_t *rgba) {
    if (header->type == TYPE_COLOR) {
        read_color(data, header->pixel_size, rgba);
    } else if (header->type == TYPE_GREY) {
        memcpy(rgba, (uint8_t[]){data[0], data[0], data[0], header->pixel_size == 2 ? data[1] : UINT8_MAX}, 4);
    } else {
        const uint32_t entry = (header->pixel_size == 2 ? read_little_u16(data) : data[0]) - header->first_entry;
        VALID(entry < header->entry_count, "bad TGA: a pixel is not in the palette");
        read_color(map + (size_t)entry * header->entry_size, header->entry_size, rgba);
    }
    return SAND_OK;
}

static uint8_t *place_of(const Header *header, const Image *image, size_t index) {
    const size_t x = index % header->width;
    const size_t y = index / header->width;
    return image->pixels + 4 * ((header->flags & TOP_FIRST ? y : header->height - 1 - y) * header->width +
                                (header->flags & RIGHT_FIRST ? header->width - 1 - x : x));
}

// A run may go on from one row into the next.
static sand_Status read_pixels(const Header *header, Bytes file, const Image *image) {
    const size_t count = (size_t)header->width * header->height;
    size_t offset = header->map_offset + (size_t)header->entry_count * header->entry_size;
    for (size_t i = 0; i < count;) {
        VALID(offset < file.size, "bad TGA: it is cut short");
        const uint32_t packet = header->has_runs ? file.data[offset++] : 0;
        const size_t length = header->has_runs ? (packet & 0x7F) + 1 : count;
        const size_t step = packet & 0x80 ? 0 : header->pixel_size;
        const size_t size = (length - 1) * step + header->pixel_size;
        VALID(bytes_hold(file, offset, size), "bad TGA: it is cut short");
        for (size_t k = 0; k < length && i < count; k++, i++) {
            TRY(read_pixel(header, file.data + header->map_offset, file.data + offset + k * step,
                           place_of(header, image, i)));
        }
        offset += size;
    }
    return SAND_OK;
}

sand_Status sand_read_tga(Bytes file, Image *image) {
    Header header;
    VALID(read_header(file, &header), "bad TGA: its header makes no sense");
    image->width = header.width;
    image->height = header.height;
    if (!image->pixels) {
        return SAND_OK;
    }
    TRY(read_pixels(&header, file, image));
    // Some tools pad pixels with zeros, and say that there is no alpha. Others have alpha and do not say so.
    const size_t size = (size_t)4 * header.width * header.height;
    bool has_alpha = header.flags & ALPHA_BITS;
    for (size_t i = 3; i < size && !has_alpha; i += 4) {
        has_alpha = image->pixels[i] > 0;
    }
    for (size_t i = 3; i < size && !has_alpha; i += 4) {
        image->pixels[i] = UINT8_MAX;
    }
    return SAND_OK;
}
