// What the tests of texture files share.
#pragma once

#include "import/textures/texture_file.h"
#include "support/test.h"
#include "writers.h"

// From a copy of the exact size, so that a sanitiser sees any overrun. The pixels lie in the pool.
sand_Status read_texture(Bytes bytes, sand_TextureDesc *desc);

// The full size as 8-bit RGBA.
const uint8_t *texels_of(sand_TextureDesc desc);
const uint8_t *read_texels(Bytes bytes);

int empty_pool(void **state);
#define TEXTURE_TEST(test) cmocka_unit_test_teardown(test, empty_pool)

int run_container_tests(void);
int run_codec_tests(void);
int run_sample_tests(void);
