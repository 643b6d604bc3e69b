// Comparing pictures. A failed comparison saves both, and their difference, under scratch_path().
#pragma once

#include "support/test.h"

// RGBA with no padding, from the pool.
typedef sand_Pixels Image;

Image image_create(uint32_t width, uint32_t height);
Image image_copy(Image image);

static inline uint8_t *image_pixel(Image image, uint32_t x, uint32_t y) {
    return image.data + y * image.pitch + 4 * (size_t)x;
}

// Pixels in which some channel differs by more than `tolerance`.
uint32_t image_differing_pixels(Image a, Image b, int tolerance);

// In decibels, over red, green and blue. Infinite for equal pictures.
double image_psnr(Image a, Image b);

// The largest mean absolute difference of one channel over one 16x16 block, out of 255.
double image_worst_block(Image a, Image b);

// The least PSNR, in decibels, and the largest block error at which the back ends count as agreeing.
#define MODEL_PSNR 40.0
#define BATTLE_PSNR 35.0
#define BLOCK_ERROR 8.0

// At most `strays` pixels differ by more than `tolerance`.
#define assert_images_close(actual, expected, tolerance, strays)                                                   \
    check_images_close(actual, expected, tolerance, strays, __FILE__, __LINE__)
#define assert_images_equal(actual, expected) assert_images_close(actual, expected, 0, 0)
#define assert_images_agree(actual, expected, least_psnr)                                                          \
    check_images_agree(actual, expected, least_psnr, __FILE__, __LINE__)

// Keeps a comparison from passing only because nothing was drawn.
#define assert_images_differ(a, b) assert_true(image_differing_pixels(a, b, 8) > 0)

void check_images_close(Image actual, Image expected, int tolerance, uint32_t strays, const char *file, int line);
void check_images_agree(Image actual, Image expected, double least_psnr, const char *file, int line);

// Names the case that a loop has reached, for the message and the files of a comparison that fails.
__attribute__((format(printf, 1, 2))) void name_case(const char *format, ...);
void name_test(const char *name);
