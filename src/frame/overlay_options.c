// The defaults of the overlay's and the minimap's options.
#include <sandtable/minimap.h>
#include <sandtable/overlay.h>

sand_Overlay sand_default_overlay(void) {
    return (sand_Overlay){
        .scale = 1.0f,
        .bars = SAND_BARS_ALWAYS,
        .icons = {.enabled = true,
                  .fade_start = 4.5f,
                  .fade_end = 3.5f,
                  .least_height = 720.0f,
                  .size = 12.0f,
                  .sheet_columns = 1,
                  .sheet_rows = 1},
    };
}

sand_Ping sand_default_ping(void) {
    return (sand_Ping){.color = {1.0f, 0.04f, 0.02f}};
}

sand_Minimap sand_default_minimap(void) {
    return (sand_Minimap){.camera_outline = true};
}
