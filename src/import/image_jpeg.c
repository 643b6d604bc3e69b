#include "import/image.h"

#include <setjmp.h>
#include <stdio.h> // jpeglib.h needs it first.

#include <jerror.h>
#include <jpeglib.h>

// Encoders write about ten. Each takes a few bytes to ask for, and a pass over the whole image to do.
enum { MAX_SCANS = 100 };

typedef struct Decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    sand_Status status;
} Decoder;

static _Noreturn void stop(j_common_ptr jpeg, sand_Status status) {
    Decoder *decoder = jpeg->client_data;
    decoder->status = status;
    longjmp(decoder->escape, 1);
}

static void on_error(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    stop(jpeg, FAIL(SAND_ERROR_BAD_DATA, "bad JPEG: %s", message));
}

// libjpeg only warns when it makes up pixels for missing data. The warnings let through here lose none.
static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                          code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) {
        on_error(jpeg);
    }
}

static void on_progress(j_common_ptr jpeg) {
    const Decoder *decoder = jpeg->client_data;
    if (decoder->jpeg.input_scan_number > MAX_SCANS) {
        stop(jpeg, FAIL(SAND_ERROR_LIMIT, "over the limit of %d JPEG scans", MAX_SCANS));
    }
}

static void read_pixels(struct jpeg_decompress_struct *jpeg, const Image *image) {
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < image->height) {
        JSAMPROW row = image->pixels + (size_t)jpeg->output_scanline * image->width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
}

static sand_Status read_guarded(Decoder *decoder, Bytes file, Image *image) {
    if (setjmp(decoder->escape)) {
        return decoder->status;
    }
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, file.data, (unsigned long)file.size);
    jpeg_read_header(jpeg, TRUE);
    SUPPORTED(jpeg->out_color_space != JCS_CMYK, "CMYK JPEG is not read");
    SUPPORTED(jpeg->data_precision == 8, "%d-bit JPEG is not read", jpeg->data_precision);
    image->width = jpeg->image_width;
    image->height = jpeg->image_height;
    if (image->pixels) {
        read_pixels(jpeg, image);
    }
    return SAND_OK;
}

sand_Status sand_read_jpeg(Bytes file, Image *image) {
    Decoder decoder = {.progress.progress_monitor = on_progress};
    decoder.jpeg.client_data = &decoder;
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    const sand_Status status = read_guarded(&decoder, file, image);
    jpeg_destroy_decompress(&decoder.jpeg);
    return status;
}
