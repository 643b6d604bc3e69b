#include "support/images.h"

#include "support/files.h"
#include "support/pool.h"

#include <SDL3/SDL_stdinc.h>
#include <math.h>
#include <stdlib.h>

enum { BLOCK_SIZE = 16 };

static const char *test_name = "";
static char case_name[128];

void name_test(const char *name) {
    test_name = name;
    case_name[0] = '\0';
}

void name_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(case_name, sizeof case_name, format, arguments);
    va_end(arguments);
}

Image image_create(uint32_t width, uint32_t height) {
    return sand_default_pixels(pool_allocate(4 * (size_t)width * height), width, height);
}

Image image_copy(Image image) {
    const Image copy = image_create(image.width, image.height);
    for (uint32_t y = 0; y < image.height; y++) {
        memcpy(image_pixel(copy, 0, y), image_pixel(image, 0, y), copy.pitch);
    }
    return copy;
}

static int difference(Image a, Image b, uint32_t x, uint32_t y, int channel) {
    return abs(image_pixel(a, x, y)[channel] - image_pixel(b, x, y)[channel]);
}

static int largest_difference(Image a, Image b, uint32_t x, uint32_t y) {
    int largest = 0;
    for (int channel = 0; channel < 4; channel++) {
        const int here = difference(a, b, x, y, channel);
        largest = SDL_max(largest, here);
    }
    return largest;
}

static void assert_same_size(Image a, Image b) {
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
}

uint32_t image_differing_pixels(Image a, Image b, int tolerance) {
    assert_same_size(a, b);
    uint32_t count = 0;
    for (uint32_t y = 0; y < a.height; y++) {
        for (uint32_t x = 0; x < a.width; x++) {
            count += largest_difference(a, b, x, y) > tolerance;
        }
    }
    return count;
}

double image_psnr(Image a, Image b) {
    assert_same_size(a, b);
    double sum = 0.0;
    for (uint32_t y = 0; y < a.height; y++) {
        for (uint32_t x = 0; x < a.width; x++) {
            for (int channel = 0; channel < 3; channel++) {
                sum += pow(difference(a, b, x, y, channel) / 255.0, 2.0);
            }
        }
    }
    return sum > 0.0 ? -10.0 * log10(sum / (3.0 * a.width * a.height)) : INFINITY;
}

static double block_error(Image a, Image b, uint32_t left, uint32_t top, int channel) {
    const uint32_t width = SDL_min(a.width - left, BLOCK_SIZE);
    const uint32_t height = SDL_min(a.height - top, BLOCK_SIZE);
    double sum = 0.0;
    for (uint32_t y = top; y < top + height; y++) {
        for (uint32_t x = left; x < left + width; x++) {
            sum += difference(a, b, x, y, channel);
        }
    }
    return sum / (width * height);
}

double image_worst_block(Image a, Image b) {
    assert_same_size(a, b);
    double worst = 0.0;
    for (uint32_t top = 0; top < a.height; top += BLOCK_SIZE) {
        for (uint32_t left = 0; left < a.width; left += BLOCK_SIZE) {
            for (int channel = 0; channel < 4; channel++) {
                worst = fmax(worst, block_error(a, b, left, top, channel));
            }
        }
    }
    return worst;
}

static void save(Image image, const char *role) {
    char name[256];
    SDL_snprintf(name, sizeof name, "%s-%s.png", test_name, role);
    const Path path = scratch_path(name);
    assert_ok(sand_save_image(path.text, &image));
    print_error("saved %s\n", path.text);
}

static void fail_comparison(Image actual, Image expected, const char *file, int line) {
    const Image amplified = image_create(actual.width, actual.height);
    int worst = 0;
    for (uint32_t y = 0; y < actual.height; y++) {
        for (uint32_t x = 0; x < actual.width; x++) {
            const int largest = largest_difference(actual, expected, x, y);
            worst = SDL_max(worst, largest);
            memset(image_pixel(amplified, x, y), SDL_min(16 * largest, 255), 3);
            image_pixel(amplified, x, y)[3] = 255;
        }
    }
    print_error("case \"%s\": PSNR %.1f dB, worst block %.1f, worst pixel %d\n", case_name,
                image_psnr(actual, expected), image_worst_block(actual, expected), worst);
    save(actual, "actual");
    save(expected, "expected");
    save(amplified, "difference");
    fail_msg("%s:%d: the pictures differ", file, line);
}

void check_images_close(Image actual, Image expected, int tolerance, uint32_t strays, const char *file, int line) {
    const uint32_t count = image_differing_pixels(actual, expected, tolerance);
    if (count > strays) {
        print_error("%u pixels are off by more than %d\n", count, tolerance);
        fail_comparison(actual, expected, file, line);
    }
}

void check_images_agree(Image actual, Image expected, double least_psnr, const char *file, int line) {
    if (image_psnr(actual, expected) < least_psnr || image_worst_block(actual, expected) > BLOCK_ERROR) {
        fail_comparison(actual, expected, file, line);
    }
}
