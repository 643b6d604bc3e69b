#include "import/image.h"

#include <sandtable/assets.h>

sand_Status sand_decode_image(Bytes file, Image *image) {
    if (bytes_start_with(file, "\x89PNG")) {
        return sand_read_png(file, image);
    }
    if (bytes_start_with(file, "\xFF\xD8\xFF")) {
        return sand_read_jpeg(file, image);
    }
    return FAIL(SAND_ERROR_UNSUPPORTED, "it is neither a PNG nor a JPEG image");
}

sand_Status sand_measure_image(Bytes file, Image *image) {
    *image = (Image){0};
    TRY(sand_decode_image(file, image));
    ENSURE(image->width <= SAND_MAX_TEXTURE_SIZE && image->height <= SAND_MAX_TEXTURE_SIZE, SAND_ERROR_LIMIT,
           "%ux%u is over the limit of %d pixels a side", image->width, image->height, SAND_MAX_TEXTURE_SIZE);
    return SAND_OK;
}
