#include "calls.h"

#include "support/noise.h"

enum { MINIMAP_SIZE = 256 };

bool call_submit(Field *field, uint32_t number) {
    (void)number;
    return tick_field(field);
}

bool call_minimap(Field *field, uint32_t number) {
    (void)number;
    const sand_Pixels pixels = sand_default_pixels(field->pixels.data, MINIMAP_SIZE, MINIMAP_SIZE);
    return sand_render_minimap_pixels(field->stage.renderer, &field->frame, &pixels) == SAND_OK;
}

static Vec2 random_pixel(const Field *field, uint32_t number, float reach) {
    return (Vec2){random_between(number, 0, 0, reach * (float)field->input.width),
                  random_between(number, 1, 0, reach * (float)field->input.height)};
}

bool call_pick(Field *field, uint32_t number) {
    const Vec2 pixel = random_pixel(field, number, 1);
    const sand_PickDesc desc = sand_default_pick(pixel.x, pixel.y);
    return sand_pick(field->stage.renderer, &desc, &(sand_Pick){0}) == SAND_OK;
}

// A quarter of the picture's width and height.
bool call_select(Field *field, uint32_t number) {
    const Vec2 from = random_pixel(field, number, 0.75f);
    const Vec2 to = {from.x + 0.25f * (float)field->input.width, from.y + 0.25f * (float)field->input.height};
    const sand_SelectionDesc desc = sand_default_selection(from, to);
    return sand_select(field->stage.renderer, &desc, NULL, 0, &(uint32_t){0}) == SAND_OK;
}

bool call_set_terrain(Field *field, uint32_t number) {
    (void)number;
    return show_terrain(field->stage.renderer, &field->stage.terrain) &&
           sand_render_pixels(field->stage.renderer, &field->frame, &field->pixels) == SAND_OK;
}

bool call_crater(Field *field, uint32_t number) {
    sand_Crater crater = sand_default_crater();
    crater.center = (Vec2){random_between(number, 0, -100, 100), random_between(number, 1, -100, 100)};
    return sand_dig_crater(field->stage.renderer, &crater) == SAND_OK;
}

bool call_ray(Field *field, uint32_t number) {
    const sand_Ray ray = {field->frame.camera.eye,
                          {random_between(number, 0, -1, 1), -1, random_between(number, 1, -2, 0)}};
    return sand_cast_terrain_ray(field->stage.renderer, 0, ray, INFINITY, &(sand_TerrainPoint){0}) == SAND_OK;
}
