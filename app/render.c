#include "commands.h"

#include "support/backend.h"

#include <SDL3/SDL_filesystem.h>
#include <stdio.h>

static bool write_minimap(const Source *source, const sand_Frame *frame) {
    const uint32_t side = source->quality.minimap_size;
    const sand_Pixels pixels = sand_default_pixels(allocate(side * side, 4), side, side);
    const bool written = sand_render_minimap_pixels(source->stage.renderer, frame, &pixels) == SAND_OK &&
                         sand_save_image(source->settings->minimap, &pixels) == SAND_OK;
    SDL_free(pixels.data);
    return written;
}

// A temporal picture is the sum of the frames before it.
static bool settle(const Source *source, const sand_Frame *frame) {
    if (!source->quality.temporal || frame->transparent) {
        return true;
    }
    const uint32_t *size = source->settings->size;
    const sand_Pixels pixels = sand_default_pixels(allocate(size[0] * size[1], 4), size[0], size[1]);
    bool drawn = true;
    for (int i = 1; i < SAND_TEMPORAL_FRAMES && drawn; i++) {
        drawn = sand_render_pixels(source->stage.renderer, frame, &pixels) == SAND_OK;
    }
    SDL_free(pixels.data);
    return drawn;
}

bool run_render(Source *source) {
    const Settings *settings = source->settings;
    sand_Renderer *renderer = source->stage.renderer;
    // A picture has one default on every device, the demo's too.
    source->quality = settings->quality_given ? source->quality : sand_preset_quality(SAND_PRESET_HIGH);
    sand_Frame frame;
    if (!prepare_frame(source, &source->first_shot, &frame) || !settle(source, &frame) ||
        sand_render_file(renderer, &frame, settings->size[0], settings->size[1], settings->output) != SAND_OK) {
        return false;
    }
    if (settings->minimap && !write_minimap(source, &frame)) {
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
