#include "commands/commands.h"

#include "support/backend.h"

#include <SDL3/SDL_filesystem.h>
#include <stdio.h>

static sand_Status write_minimap(const Source *source, const sand_Frame *frame) {
    const uint32_t side = source->quality.minimap_size;
    const sand_Pixels pixels = sand_default_pixels(allocate(side * side, 4), side, side);
    sand_Status status = sand_render_minimap_pixels(source->stage.renderer, frame, &pixels);
    status = status == SAND_OK ? sand_save_image(source->settings->minimap, &pixels) : status;
    SDL_free(pixels.data);
    return status;
}

// A temporal picture is the sum of the frames before it, which only a recording has.
static sand_Status write_picture(const Source *source, const sand_Frame *frame) {
    const uint32_t *size = source->settings->size;
    const sand_Pixels pixels = sand_default_pixels(allocate(size[0] * size[1], 4), size[0], size[1]);
    const bool settles = source->quality.temporal && !frame->transparent && !source->playback;
    const int frames = settles ? SAND_TEMPORAL_FRAMES : 1;
    sand_Status status = SAND_OK;
    for (int i = 1; i < frames && status == SAND_OK; i++) {
        status = sand_render_pixels(source->stage.renderer, frame, &pixels);
    }
    SDL_free(pixels.data);
    return status ? status
                  : sand_render_file(source->stage.renderer, frame, size[0], size[1], source->settings->output);
}

static bool write_on_any_backend(sand_Status (*write)(const Source *, const sand_Frame *), const Source *source,
                                 const sand_Frame *frame) {
    const sand_Status status = write(source, frame);
    return (falls_back(source->stage.renderer, status) ? write(source, frame) : status) == SAND_OK;
}

bool run_render(Source *source) {
    const Settings *settings = source->settings;
    sand_Renderer *renderer = source->stage.renderer;
    use_picture_quality(source);
    sand_Frame frame;
    if (!prepare_frame(source, &source->first_shot, &frame) ||
        !write_on_any_backend(write_picture, source, &frame)) {
        return false;
    }
    if (settings->minimap && !write_on_any_backend(write_minimap, source, &frame)) {
        SDL_RemovePath(settings->output); // Both files or neither.
        return false;
    }
    printf("Wrote %s, %ux%u, with the %s back end (%s)\n", settings->output, settings->size[0], settings->size[1],
           backend_name(renderer), device_name(renderer));
    if (settings->minimap) {
        printf("Wrote %s, %ux%u\n", settings->minimap, source->quality.minimap_size, source->quality.minimap_size);
    }
    return true;
}
