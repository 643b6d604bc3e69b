#include "commands.h"

#include "support/backend.h"

#include <stdio.h>

bool run_render(Source *source) {
    const Settings *settings = source->settings;
    sand_Renderer *renderer = source->stage.renderer;
    sand_Frame frame;
    if (!prepare_frame(source, 0, &source->camera, &frame) ||
        sand_render_file(renderer, &frame, settings->size[0], settings->size[1], settings->output) != SAND_OK) {
        return false;
    }
    printf("Wrote %s, %ux%u, with the %s back end (%s)\n", settings->output, settings->size[0], settings->size[1],
           backend_name(renderer), device_name(renderer));
    return true;
}
