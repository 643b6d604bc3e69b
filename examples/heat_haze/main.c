// A custom effect: the air ripples over a burning tank, by the function in heat_haze.h. It writes heat_haze.png.
#include "island.h"

#include <stdio.h>

SAND_API const sand_PassCode sand_pass_heat_haze; // From sand_add_pass() in CMakeLists.txt.

enum { WIDTH = 960, HEIGHT = 540 };

#define NOW 3.0

static bool set_fire(const Island *island, sand_Vec3 place) {
    sand_Object wreck = sand_object_at(island->tank, place, 50);
    wreck.damage = 0.8f;
    wreck.burn = 0.5f;
    const sand_EffectDesc flames = sand_preset_effect(SAND_EFFECT_FIRE);
    sand_Cue cue = sand_cue_at((sand_Effect){0}, 0, (sand_Vec3){place.x, place.y + 1, place.z}, place);
    return !sand_add_scenery(island->renderer, &wreck, &(sand_Scenery){0}) &&
           !sand_create_effect(island->renderer, &flames, &cue.effect) && !sand_play_effect(island->renderer, &cue);
}

static bool draw(Island *island) {
    sand_Renderer *renderer = island->renderer;
    const sand_Vec3 fire = island_ground(island, -11, 8);
    const sand_Lighting dusk = sand_preset_lighting(SAND_LIGHTING_DUSK);
    uint32_t haze;
    if (sand_register_post_effect(renderer, &sand_pass_heat_haze, &haze) ||
        sand_set_lights(renderer, &dusk.sun, 1) || sand_set_environment(renderer, &dusk.environment) ||
        !set_fire(island, fire) || !island_submit(island, NOW)) {
        return false;
    }
    sand_Frame frame = sand_default_frame();
    frame.viewer = 0;
    frame.camera.target = (sand_Vec3){fire.x, fire.y + 3, fire.z};
    frame.camera.eye = (sand_Vec3){fire.x + 3, fire.y + 14, fire.z + 21};
    // Sandtable cannot tell what the parameters mean, so it is for the game to keep a hidden fire from showing.
    // A camera that moves would find the circle's centre with sand_project().
    frame.post_effects[haze] = (sand_PostEffect){
        sand_is_visible(renderer, frame.viewer, fire),
        {{0.5f * WIDTH, 0.38f * HEIGHT, 0.3f * HEIGHT, 4}, {.x = (float)NOW}},
    };
    return !sand_render_file(renderer, &frame, WIDTH, HEIGHT, "heat_haze.png");
}

int main(void) {
    static Island island;
    const sand_RendererDesc desc = sand_default_renderer();
    const bool drawn = !sand_create_renderer(&desc, &island.renderer) && island_create(&island) && draw(&island);
    puts(drawn ? "Wrote heat_haze.png" : sand_error_message());
    sand_destroy_renderer(island.renderer);
    return drawn ? 0 : 1;
}
