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

// libjpeg has a function and a type of sample for each of three ranges of precision.
static void read_row(struct jpeg_decompress_struct *jpeg, void *samples) {
    if (jpeg->data_precision <= 8) {
        jpeg_read_scanlines(jpeg, &(JSAMPROW){samples}, 1);
    } else if (jpeg->data_precision <= 12) {
        jpeg12_read_scanlines(jpeg, &(J12SAMPROW){samples}, 1);
    } else {
        jpeg16_read_scanlines(jpeg, &(J16SAMPROW){samples}, 1);
    }
}

// From grey, RGB or CMYK of any precision. Adobe's files hold the paper that each ink leaves, and others the ink.
static void convert_row(const struct jpeg_decompress_struct *jpeg, const void *samples, uint8_t *pixel) {
    const uint32_t whole = (1u << jpeg->data_precision) - 1;
    const size_t count = (size_t)jpeg->output_components;
    const bool inks = count == 4 && !jpeg->saw_Adobe_marker;
    for (size_t x = 0; x < jpeg->output_width; x++, pixel += 4) {
        uint32_t bytes[4] = {255, 255, 255, 255};
        for (size_t i = 0; i < count; i++) {
            const uint32_t sample = whole > 255 ? ((const uint16_t *)samples)[x * count + i]
                                                : ((const uint8_t *)samples)[x * count + i];
            bytes[i] = ((inks ? ~sample : sample) & whole) * 255;
            bytes[i] = (bytes[i] + whole / 2) / whole;
        }
        for (size_t channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((bytes[count == 1 ? 0 : channel] * bytes[3] + 127) / 255);
        }
        pixel[3] = 255;
    }
}

static void read_pixels(struct jpeg_decompress_struct *jpeg, const Image *image) {
    const bool direct = jpeg->data_precision == 8 && jpeg->out_color_space == JCS_RGB;
    jpeg->out_color_space = direct ? JCS_EXT_RGBA : jpeg->out_color_space;
    jpeg_start_decompress(jpeg);
    void *samples = jpeg->mem->alloc_large((j_common_ptr)jpeg, JPOOL_IMAGE, 4 * sizeof(uint16_t) * image->width);
    while (jpeg->output_scanline < image->height) {
        uint8_t *row = image->pixels + (size_t)jpeg->output_scanline * image->width * 4;
        read_row(jpeg, direct ? row : samples);
        if (!direct) {
            convert_row(jpeg, samples, row);
        }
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
    SUPPORTED(jpeg->out_color_space != JCS_UNKNOWN, "a JPEG of %d channels is not read", jpeg->num_components);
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
