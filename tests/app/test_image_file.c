// sand_save_image().
#include "app/program.h"
#include "support/test.h"

enum { WIDTH = 5, HEIGHT = 3, PITCH = 4 * WIDTH + 7 };

static SDL_Color expected_at(int x, int y) {
    return (SDL_Color){(Uint8)(10 + 50 * x), (Uint8)(100 * y), (Uint8)(255 - x - y), (Uint8)(17 * x * y)};
}

static sand_Pixels fill(uint8_t *data, sand_PixelOrder order) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const SDL_Color color = expected_at(x, y);
            const SDL_Color swapped = {color.b, color.g, color.r, color.a};
            memcpy(&data[y * PITCH + 4 * x], order == SAND_PIXELS_BGRA ? &swapped : &color, 4);
        }
    }
    return (sand_Pixels){data, WIDTH, HEIGHT, PITCH, order};
}

static void png_keeps_every_byte(void **state) {
    (void)state;
    for (sand_PixelOrder order = SAND_PIXELS_RGBA; order <= SAND_PIXELS_BGRA; order++) {
        uint8_t data[HEIGHT * PITCH];
        const sand_Pixels pixels = fill(data, order);
        assert_ok(sand_save_image(scratch_path("bild ä.PNG").text, &pixels));
        SDL_Surface *picture = take_picture("bild ä.PNG");
        assert_true(picture->w == WIDTH && picture->h == HEIGHT);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const SDL_Color colors[] = {pixel_at(picture, i % WIDTH, i / WIDTH), expected_at(i % WIDTH, i / WIDTH)};
            assert_memory_equal(&colors[0], &colors[1], 4);
        }
        SDL_DestroySurface(picture);
    }
}

static void tga_follows_its_specification(void **state) {
    (void)state;
    const uint8_t header[18] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, WIDTH, 0, HEIGHT, 0, 32, 0x28};
    for (sand_PixelOrder order = SAND_PIXELS_RGBA; order <= SAND_PIXELS_BGRA; order++) {
        uint8_t data[HEIGHT * PITCH];
        const sand_Pixels pixels = fill(data, order);
        assert_ok(sand_save_image(scratch_path("picture.tga").text, &pixels));
        size_t size;
        uint8_t *file = SDL_LoadFile(scratch_path("picture.tga").text, &size);
        assert_int_equal(size, sizeof header + 4 * WIDTH * HEIGHT);
        assert_memory_equal(file, header, sizeof header);
        fill(data, SAND_PIXELS_BGRA);
        for (int y = 0; y < HEIGHT; y++) {
            assert_memory_equal(file + sizeof header + 4 * WIDTH * y, &data[y * PITCH], 4 * WIDTH);
        }
        SDL_free(file);
    }
}

static void a_failed_save_leaves_nothing(void **state) {
    (void)state;
    uint8_t data[HEIGHT * PITCH];
    const sand_Pixels pixels = fill(data, SAND_PIXELS_RGBA);
    const Path path = scratch_path("failures/picture.png");
    assert_fails(sand_save_image(NULL, &pixels), SAND_ERROR_INVALID_ARGUMENT, "path");
    assert_fails(sand_save_image(path.text, NULL), SAND_ERROR_INVALID_ARGUMENT, "picture.png");
    assert_fails(sand_save_image(path.text, &(sand_Pixels){data, 0, 0, 0, 0}), SAND_ERROR_INVALID_ARGUMENT, "0x0");
    assert_fails(sand_save_image(path.text, &(sand_Pixels){data, 2, 2, 7, 0}), SAND_ERROR_INVALID_ARGUMENT,
                 "pitch");
    assert_fails(sand_save_image(scratch_path("failures/a.bmp").text, &pixels), SAND_ERROR_UNSUPPORTED, "a.bmp");
    // Here the draft is written, and only the renaming fails.
    assert_true(SDL_CreateDirectory(scratch_path("failures/folder.png").text));
    assert_fails(sand_save_image(scratch_path("failures/folder.png").text, &pixels), SAND_ERROR_IO, "folder.png");
    int count;
    SDL_free((void *)SDL_GlobDirectory(scratch_path("failures/").text, NULL, 0, &count));
    assert_int_equal(count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_keeps_every_byte),
        cmocka_unit_test(tga_follows_its_specification),
        cmocka_unit_test(a_failed_save_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
