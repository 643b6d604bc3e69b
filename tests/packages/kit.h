// What the tests of packages share. Names are from the scratch folder on.
#pragma once

#include "app/program.h"
#include "handmade.h"
#include "support/rig.h"

#include <sandtable/import.h>

int run_format_tests(void);
int run_cooking_tests(void);
int run_loading_tests(void);
int run_command_tests(void);

// Empties the scratch folder, and the pool.
int start_afresh(void **state);
#define AFRESH(test) cmocka_unit_test_setup(test, start_afresh)

// It lies in the pool.
const char *place(const char *name);

File read_file(const char *name);
void write_file(const char *name, File file);
void assert_same_files(const char *a, const char *b);
int count_files(const char *folder, const char *pattern);

// Fills a folder: red.gltf, a cube; units/ball.gltf, which has levels, two maps, a clip and a lamp; its maps, of
// which units/paint.png is of this colour; and hills.png, which is grey.
void write_art(const char *folder);
void write_paint(const char *folder, Texel color);

// With one thread and no log.
sand_CookDesc cooking(const char *folder, const char *output);
sand_CookReport cook(sand_CookDesc desc);

// `second` may be null.
sand_ByteSource open_stack(const char *first, const char *second);
sand_Guid guid_in(const char *package, const char *name);
