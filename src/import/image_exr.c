// OpenEXR images, through the library's C core: scanlines or tiles, of any type and compression.
#include "base/jobs.h"
#include "import/hdr_image.h"

#include <OpenEXR/openexr.h>
#include <SDL3/SDL_stdinc.h>

enum { MAX_TASKS = 16, MAX_NAME = 256 };

// Returns from the calling function if OpenEXR's `call` fails.
#define TRY_EXR(call) TRY(check_result(call))

typedef enum Coding { CODING_RGB, CODING_CHROMA, CODING_GREY, CODING_COUNT } Coding;

typedef struct Reader {
    exr_context_t context;
    int part;
    Coding coding;
    const exr_attr_chlist_entry_t *channels[3]; // For a pixel's x, y and z.
    exr_attr_box2i_t window;
    bool tiled;
    int32_t chunk_width, chunk_height;
    uint32_t columns, rows, task_count; // Of chunks.
    HdrImage image;                     // Of the data window.
    exr_result_t results[MAX_TASKS];
} Reader;

static sand_Status check_result(exr_result_t result) {
    ENSURE(result != EXR_ERR_OUT_OF_MEMORY, SAND_ERROR_OUT_OF_MEMORY, "out of memory");
    VALID(result == EXR_ERR_SUCCESS, "the OpenEXR data is broken or cut short (%s)",
          exr_get_default_error_message(result));
    return SAND_OK;
}

// The default handler prints to standard error.
static void ignore_error(exr_const_context_t context, exr_result_t result, const char *message) {
    (void)context;
    (void)result;
    (void)message;
}

static int64_t file_size(exr_const_context_t context, void *user) {
    (void)context;
    return (int64_t)((const Bytes *)user)->size;
}

static int64_t read_bytes(exr_const_context_t context, void *user, void *buffer, uint64_t size, uint64_t offset,
                          exr_stream_error_func_ptr_t report) {
    (void)context;
    (void)report;
    const Bytes *file = user;
    const Bytes rest = bytes_from(*file, (size_t)SDL_min(offset, file->size));
    const size_t count = (size_t)SDL_min(size, rest.size);
    memcpy(buffer, rest.data, count);
    return (int64_t)count;
}

// `words` are the spellings of the name's last part, between dots. Its layer is the first `layer` characters.
static const exr_attr_chlist_entry_t *find_channel(const exr_attr_chlist_t *list, const char *name, size_t layer,
                                                   const char *words) {
    for (int i = 0; i < list->num_channels; i++) {
        const char *candidate = list->entries[i].name.str;
        char word[MAX_NAME + 2];
        if (SDL_strncmp(candidate, name, layer) == 0) {
            SDL_snprintf(word, sizeof word, ".%s.", candidate + layer);
            if (SDL_strcasestr(words, word)) {
                return &list->entries[i];
            }
        }
    }
    return NULL;
}

// Lower is better: the channels that are in no layer, then Blender's finished picture, then any other layer.
static int layer_rank(const char *name, size_t layer) {
    return layer == 0 ? 0 : SDL_strstr(name, "Combined.") ? 1 : 2;
}

// Takes the part's colour channels if they rank before those that the reader has.
static void consider_channels(Reader *reader, int part, const exr_attr_chlist_t *list, int *best_rank) {
    static const char *const words[CODING_COUNT][3] = {
        [CODING_RGB] = {".R.red.", ".G.green.", ".B.blue."},
        [CODING_CHROMA] = {".RY.", ".Y.", ".BY."},
        [CODING_GREY] = {".Y.", ".Y.", ".Y."},
    };
    // A list's names are sorted, so trying each layer once keeps this short for any real file.
    for (int i = 0; i < SDL_min(list->num_channels, 1024); i++) {
        const char *name = list->entries[i].name.str;
        const char *dot = SDL_strrchr(name, '.');
        const size_t layer = dot ? (size_t)(dot + 1 - name) : 0;
        // In a layer, a Y is part of a vector.
        for (Coding coding = 0; coding < (dot ? CODING_GREY : CODING_COUNT); coding++) {
            const int rank = 3 * (int)coding + layer_rank(name, layer);
            const exr_attr_chlist_entry_t *found[3] = {0};
            for (int k = 0; k < 3 && rank < *best_rank; k++) {
                found[k] = find_channel(list, name, layer, words[coding][k]);
            }
            if (found[0] && found[1] && found[2]) {
                *best_rank = rank;
                reader->part = part;
                reader->coding = coding;
                memcpy((void *)reader->channels, (const void *)found, sizeof found);
            }
        }
    }
}

static sand_Status choose_channels(Reader *reader) {
    int part_count = 0;
    int rank = INT32_MAX;
    TRY_EXR(exr_get_count(reader->context, &part_count));
    for (int part = 0; part < part_count; part++) {
        exr_storage_t storage;
        const exr_attr_chlist_t *list = NULL;
        TRY_EXR(exr_get_storage(reader->context, part, &storage));
        TRY_EXR(exr_get_channels(reader->context, part, &list));
        if (storage == EXR_STORAGE_SCANLINE || storage == EXR_STORAGE_TILED) {
            const int before = rank;
            consider_channels(reader, part, list, &rank);
            reader->tiled = rank < before ? storage == EXR_STORAGE_TILED : reader->tiled;
        }
    }
    SUPPORTED(rank != INT32_MAX, "it has no flat image with the channels R, G and B, or Y");
    exr_envmap_t layout = EXR_ENVMAP_LATLONG;
    exr_attr_get_envmap(reader->context, reader->part, "envmap", &layout);
    SUPPORTED(layout != EXR_ENVMAP_CUBE, "it is a cube map, not an equirectangular one (exrenvmap -l converts it)");
    return SAND_OK;
}

static sand_Status allocate_window(Arena *arena, exr_attr_box2i_t window, HdrImage *image) {
    return sand_allocate_hdr_image(arena, (int64_t)window.max.x - window.min.x + 1,
                                   (int64_t)window.max.y - window.min.y + 1, image);
}

static sand_Status measure_chunks(Reader *reader) {
    reader->chunk_width = (int32_t)reader->image.width;
    TRY_EXR(reader->tiled ? exr_get_tile_sizes(reader->context, reader->part, 0, 0, &reader->chunk_width,
                                               &reader->chunk_height)
                          : exr_get_scanlines_per_chunk(reader->context, reader->part, &reader->chunk_height));
    VALID(reader->chunk_width > 0 && reader->chunk_height > 0, "its chunks are empty");
    reader->columns = divide_up(reader->image.width, (uint32_t)reader->chunk_width);
    reader->rows = divide_up(reader->image.height, (uint32_t)reader->chunk_height);
    reader->task_count = SDL_min(reader->rows, MAX_TASKS);
    return SAND_OK;
}

// A channel with fewer samples than pixels fills the first pixel of each block.
static void aim_channels(const Reader *reader, exr_decode_pipeline_t *pipeline, Vec3 *corner) {
    float *const places[3] = {&corner->x, &corner->y, &corner->z};
    for (int i = 0; i < pipeline->channel_count; i++) {
        exr_coding_channel_info_t *channel = &pipeline->channels[i];
        channel->decode_to_ptr = NULL;
        for (int k = 0; k < 3; k++) {
            if (SDL_strcmp(channel->channel_name, reader->channels[k]->name.str) == 0) {
                channel->decode_to_ptr = (uint8_t *)places[k];
                channel->user_data_type = EXR_PIXEL_FLOAT;
                channel->user_bytes_per_element = sizeof(float);
                channel->user_pixel_stride = channel->x_samples * (int32_t)sizeof(Vec3);
                channel->user_line_stride = channel->y_samples * (int32_t)(reader->image.width * sizeof(Vec3));
            }
        }
    }
}

static exr_result_t decode_chunk(const Reader *reader, exr_decode_pipeline_t *pipeline, int column, int row) {
    exr_context_t context = reader->context;
    const int top = row * reader->chunk_height;
    exr_chunk_info_t chunk;
    exr_result_t result =
        reader->tiled ? exr_read_tile_chunk_info(context, reader->part, column, row, 0, 0, &chunk)
                      : exr_read_scanline_chunk_info(context, reader->part, reader->window.min.y + top, &chunk);
    if (result == EXR_ERR_SUCCESS) {
        result = pipeline->context ? exr_decoding_update(context, reader->part, &chunk, pipeline)
                                   : exr_decoding_initialize(context, reader->part, &chunk, pipeline);
    }
    if (result == EXR_ERR_SUCCESS) {
        const size_t first = (size_t)top * reader->image.width + (size_t)(column * reader->chunk_width);
        aim_channels(reader, pipeline, &reader->image.pixels[first]);
        result = exr_decoding_choose_default_routines(context, reader->part, pipeline);
    }
    return result == EXR_ERR_SUCCESS ? exr_decoding_run(context, reader->part, pipeline) : result;
}

static void decode_rows(void *context, uint32_t task, uint32_t worker) {
    (void)worker;
    Reader *reader = context;
    exr_decode_pipeline_t pipeline = {.pipe_size = sizeof pipeline};
    exr_result_t result = EXR_ERR_SUCCESS;
    for (uint32_t row = task; row < reader->rows; row += reader->task_count) {
        for (uint32_t column = 0; column < reader->columns && result == EXR_ERR_SUCCESS; column++) {
            result = decode_chunk(reader, &pipeline, (int)column, (int)row);
        }
    }
    exr_decoding_destroy(reader->context, &pipeline);
    reader->results[task] = result;
}

static sand_Status check_sampling(const Reader *reader) {
    for (int k = 0; k < 3; k++) {
        const exr_attr_chlist_entry_t *channel = reader->channels[k];
        const int32_t sampling = reader->coding == CODING_CHROMA && k != 1 ? 2 : 1;
        SUPPORTED(channel->x_sampling == sampling && channel->y_sampling == sampling,
                  "its channel %s is subsampled in an unusual way", channel->name.str);
    }
    return SAND_OK;
}

// RY is R / Y - 1, and BY likewise, for each block of 2x2 pixels. Going backwards reads it before it is replaced.
static void expand_luminance(const Reader *reader) {
    const HdrImage *image = &reader->image;
    for (size_t i = (size_t)image->width * image->height; i-- > 0;) {
        Vec3 *pixel = &image->pixels[i];
        if (reader->coding == CODING_GREY) {
            pixel->x = pixel->y = pixel->z;
        } else {
            const Vec3 *block = pixel - i % image->width % 2 - i / image->width % 2 * image->width;
            const Vec3 ratios = {block->x + 1.0f, 1.0f - (0.2126f * block->x + 0.0722f * block->z) / 0.7152f,
                                 block->z + 1.0f};
            *pixel = vec3_scale(ratios, pixel->y);
        }
    }
}

// The picture is the display window. Data may be cropped from it, or reach beyond it.
static sand_Status fit_to_display(const Reader *reader, Arena *arena, HdrImage *image) {
    const exr_attr_box2i_t data = reader->window;
    exr_attr_box2i_t display;
    TRY_EXR(exr_get_display_window(reader->context, reader->part, &display));
    *image = reader->image;
    if (memcmp(&display, &data, sizeof data) == 0) {
        return SAND_OK;
    }
    TRY(allocate_window(arena, display, image));
    for (uint32_t y = 0; y < image->height; y++) {
        const int64_t row = (int64_t)display.min.y + y - data.min.y;
        for (uint32_t x = 0; x < image->width; x++) {
            const int64_t column = (int64_t)display.min.x + x - data.min.x;
            const bool inside =
                row >= 0 && row < reader->image.height && column >= 0 && column < reader->image.width;
            image->pixels[(size_t)y * image->width + x] =
                inside ? reader->image.pixels[row * reader->image.width + column] : (Vec3){0};
        }
    }
    return SAND_OK;
}

static sand_Status read_image(Reader *reader, Arena *arena, const sand_Jobs *jobs, HdrImage *image) {
    TRY(choose_channels(reader));
    TRY(check_sampling(reader));
    TRY_EXR(exr_get_data_window(reader->context, reader->part, &reader->window));
    TRY(allocate_window(arena, reader->window, &reader->image));
    TRY(measure_chunks(reader));
    sand_run(jobs, decode_rows, reader, reader->task_count);
    for (uint32_t task = 0; task < reader->task_count; task++) {
        TRY_EXR(reader->results[task]);
    }
    if (reader->coding != CODING_RGB) {
        expand_luminance(reader);
    }
    exr_attr_chromaticities_t c;
    if (exr_attr_get_chromaticities(reader->context, reader->part, "chromaticities", &c) == EXR_ERR_SUCCESS) {
        sand_convert_primaries(
            &reader->image,
            (Primaries){{c.red_x, c.red_y}, {c.green_x, c.green_y}, {c.blue_x, c.blue_y}, {c.white_x, c.white_y}});
    }
    return fit_to_display(reader, arena, image);
}

sand_Status sand_read_exr(Bytes file, Arena *arena, const sand_Jobs *jobs, HdrImage *image) {
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.error_handler_fn = ignore_error;
    options.user_data = &file;
    options.read_fn = read_bytes;
    options.size_fn = file_size;
    Reader reader = {0};
    TRY_EXR(exr_start_read(&reader.context, "image", &options));
    const sand_Status status = read_image(&reader, arena, jobs, image);
    exr_finish(&reader.context);
    return status;
}
