# One program, since each pays for starting a GPU renderer.
sand_add_test(ground SOURCES guides.c limits.c main.c marks.c remembering.c zones.c LIBRARIES terrain_land sight_game)
