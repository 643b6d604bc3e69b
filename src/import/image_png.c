// libpng's simplified interface would apply the file's gamma, so this uses the full one.
#include "import/image.h"

#include <png.h>

static void on_error(png_structp png, png_const_charp message) {
    sand_set_error("bad PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep data, size_t size) {
    Bytes *rest = png_get_io_ptr(png);
    if (size > rest->size) {
        png_error(png, "the file is cut short");
    }
    memcpy(data, rest->data, size);
    *rest = bytes_from(*rest, size);
}

static void read_pixels(png_structp png, png_infop info, const Image *image) {
    png_set_expand(png);
    if (image->grey_16) {
        png_set_expand_16(png);
        png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, PNG_RGB_TO_GRAY_DEFAULT, PNG_RGB_TO_GRAY_DEFAULT);
    } else {
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
    }
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < image->height; y++) {
            png_read_row(png, image->pixels + y * image->width * 4, NULL);
        }
    }
}

static sand_Status read_guarded(png_structp png, png_infop info, Image *image) {
    if (setjmp(png_jmpbuf(png))) {
        return SAND_ERROR_BAD_DATA;
    }
    // Skips all but the pixels, palette and transparency, so that no compressed text or profile is inflated.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // sand_measure_image() has the limit.
    png_read_info(png, info);
    image->width = png_get_image_width(png, info);
    image->height = png_get_image_height(png, info);
    if (image->pixels) {
        read_pixels(png, info, image);
    }
    return SAND_OK;
}

sand_Status sand_read_png(Bytes file, Image *image) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info) {
        png_destroy_read_struct(&png, NULL, NULL);
        return FAIL(SAND_ERROR_OUT_OF_MEMORY, "out of memory: cannot start libpng");
    }
    png_set_read_fn(png, &file, on_read);
    const sand_Status status = read_guarded(png, info, image);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}
