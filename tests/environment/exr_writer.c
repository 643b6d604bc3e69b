#include "environment/exr_writer.h"

#include "support/pool.h"
#include "support/test.h"

#define CHECK(call) assert_int_equal(call, EXR_ERR_SUCCESS)

static void write_header(exr_context_t context, const ExrForm *form) {
    int part = 0;
    CHECK(exr_add_part(context, form->next_part ? "depth" : "sky",
                       form->tile_size ? EXR_STORAGE_TILED : EXR_STORAGE_SCANLINE, &part));
    CHECK(exr_initialize_required_attr(context, part, &form->display, &form->data, 1, &(exr_attr_v2f_t){0}, 1,
                                       EXR_LINEORDER_INCREASING_Y, form->compression));
    for (const ExrChannel *channel = form->channels; channel->name; channel++) {
        const bool half = form->half && strcmp(channel->name, "Z") != 0; // As renderers save depth.
        CHECK(exr_add_channel(context, part, channel->name, half ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                              EXR_PERCEPTUALLY_LOGARITHMIC, channel->sampling, channel->sampling));
    }
    if (form->tile_size) {
        CHECK(exr_set_tile_descriptor(context, part, form->tile_size, form->tile_size, EXR_TILE_ONE_LEVEL,
                                      EXR_TILE_ROUND_DOWN));
    }
    if (form->chromaticities) {
        CHECK(exr_attr_set_chromaticities(context, part, "chromaticities", form->chromaticities));
    }
    if (form->cube) {
        CHECK(exr_attr_set_envmap(context, part, "envmap", EXR_ENVMAP_CUBE));
    }
}

static void write_chunk(exr_context_t context, int part, const ExrForm *form, const exr_chunk_info_t *chunk,
                        int left, int top) {
    exr_encode_pipeline_t pipeline = {.pipe_size = sizeof pipeline};
    CHECK(exr_encoding_initialize(context, part, chunk, &pipeline));
    for (int i = 0; i < pipeline.channel_count; i++) {
        exr_coding_channel_info_t *coded = &pipeline.channels[i];
        const ExrChannel *channel = form->channels;
        while (strcmp(channel->name, coded->channel_name) != 0) {
            channel++;
        }
        float *values = POOL_ARRAY(float, (size_t)(coded->width * coded->height) + 1);
        for (int k = 0; k < coded->width * coded->height; k++) {
            values[k] = channel->value(left + k % coded->width * channel->sampling,
                                       top + k / coded->width * channel->sampling);
        }
        coded->encode_from_ptr = (const uint8_t *)values;
        coded->user_data_type = EXR_PIXEL_FLOAT;
        coded->user_bytes_per_element = sizeof(float);
        coded->user_pixel_stride = sizeof(float);
        coded->user_line_stride = coded->width * (int32_t)sizeof(float);
    }
    CHECK(exr_encoding_choose_default_routines(context, part, &pipeline));
    CHECK(exr_encoding_run(context, part, &pipeline));
    CHECK(exr_encoding_destroy(context, &pipeline));
}

static void write_part(exr_context_t context, int part, const ExrForm *form) {
    const exr_attr_box2i_t data = form->data;
    const int width = form->tile_size ? (int)form->tile_size : data.max.x - data.min.x + 1;
    int height = (int)form->tile_size;
    if (!form->tile_size) {
        CHECK(exr_get_scanlines_per_chunk(context, part, &height));
    }
    for (int y = data.min.y; y <= data.max.y; y += height) {
        for (int x = data.min.x; x <= data.max.x; x += width) {
            exr_chunk_info_t chunk;
            CHECK(form->tile_size ? exr_write_tile_chunk_info(context, part, (x - data.min.x) / width,
                                                              (y - data.min.y) / height, 0, 0, &chunk)
                                  : exr_write_scanline_chunk_info(context, part, y, &chunk));
            write_chunk(context, part, form, &chunk, x, y);
        }
    }
}

void write_exr(const char *path, const ExrForm *form) {
    exr_context_t context = NULL;
    CHECK(exr_start_write(&context, path, EXR_WRITE_FILE_DIRECTLY, NULL));
    write_header(context, form);
    if (form->next_part) {
        write_header(context, form->next_part);
    }
    CHECK(exr_write_header(context));
    write_part(context, 0, form);
    if (form->next_part) {
        write_part(context, 1, form->next_part);
    }
    CHECK(exr_finish(&context));
}
