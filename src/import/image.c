#include "import/image.h"

#include <sandtable/assets.h>

typedef sand_Status Reader(Bytes file, Image *image);

static Reader *find_reader(Bytes file) {
    if (bytes_start_with(file, "\x89PNG")) {
        return sand_read_png;
    }
    if (bytes_start_with(file, "\xFF\xD8\xFF")) {
        return sand_read_jpeg;
    }
    const bool is_riff = bytes_start_with(file, "RIFF") && file.size >= 8;
    if (is_riff && bytes_start_with(bytes_from(file, 8), "WEBP")) {
        return sand_read_webp;
    }
    return sand_is_tga(file) ? sand_read_tga : NULL;
}

bool sand_is_image(Bytes file) {
    return find_reader(file) != NULL;
}

sand_Status sand_decode_image(Bytes file, Image *image) {
    Reader *read = find_reader(file);
    SUPPORTED(read, "it is not a TGA, PNG, JPEG or WebP image");
    return read(file, image);
}

sand_Status sand_measure_image(Bytes file, Image *image) {
    *image = (Image){0};
    TRY(sand_decode_image(file, image));
    ENSURE(image->width <= SAND_MAX_TEXTURE_SIZE && image->height <= SAND_MAX_TEXTURE_SIZE, SAND_ERROR_LIMIT,
           "%ux%u is over the limit of %d pixels a side", image->width, image->height, SAND_MAX_TEXTURE_SIZE);
    return SAND_OK;
}
