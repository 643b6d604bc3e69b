// Pictures for a test or a training loop: no window, no GPU, and the same bytes in every run. Each step draws what
// each player may see, straight into its place in one batch. The batch is then saved, to be looked at.
#include "island.h"

#include <stdio.h>

enum { STEPS = 5, SIDE = 256 };

#define STEP_SECONDS 2.0

static uint8_t batch[ISLAND_PLAYERS][SIDE][STEPS][SIDE][4]; // A row of pictures for each player.

static bool set_up(Island *island, sand_View *views) {
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    desc.threads = 1; // Run one game on each core instead: renderers share nothing.
    sand_Quality quality = sand_preset_quality(SAND_PRESET_LOW);
    quality.temporal = false; // So that no picture has a trace of the one before.
    quality.samples = 4;
    quality.shadow_size = 512;
    bool ready = !sand_create_renderer(&desc, &island->renderer) && !sand_set_quality(island->renderer, &quality);
    for (int player = 0; player < ISLAND_PLAYERS; player++) {
        ready = ready && !sand_create_view(island->renderer, &views[player]);
    }
    return ready && island_create(island);
}

static bool observe(const Island *island, sand_View view, int player, int step) {
    sand_Frame frame = sand_default_frame();
    frame.view = view;
    frame.viewer = player; // Nothing that the fog hides can change a byte, so an agent cannot learn to cheat.
    frame.camera.projection = SAND_ORTHOGRAPHIC;
    frame.camera.eye = (sand_Vec3){0, 60, 30};
    frame.camera.height = 70;
    sand_Pixels picture = sand_default_pixels(batch[player][0][step], SIDE, SIDE);
    picture.pitch = sizeof batch[0][0];
    return !sand_render_pixels(island->renderer, &frame, &picture);
}

int main(void) {
    static Island island;
    sand_View views[ISLAND_PLAYERS];
    bool going = set_up(&island, views);
    for (int step = 0; step < STEPS && going; step++) {
        going = island_submit(&island, step * STEP_SECONDS);
        for (int player = 0; player < ISLAND_PLAYERS; player++) {
            going = going && observe(&island, views[player], player, step);
        }
    }
    const sand_Pixels all = sand_default_pixels(batch, STEPS * SIDE, ISLAND_PLAYERS * SIDE);
    going = going && !sand_save_image("training.png", &all);
    puts(going ? "Wrote training.png" : sand_error_message());
    sand_destroy_renderer(island.renderer);
    return going ? 0 : 1;
}
