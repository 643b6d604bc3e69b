#include "frame/quality.h"
#include "parsers/parsers.h"

#include <SDL3/SDL_stdinc.h>

void write_uri_seeds(Seeds *seeds) {
    static const char *const uris[] = {"data:application/octet-stream;base64,AAEC+/9z\r\nAA%3D=",
                                       "data:,100%25 %zz",
                                       "./maps/../Maps/t%C3%A4nk%20%E2%9D%A4.png",
                                       "..\\uri\\a\\b\\c\\d\\50%.png",
                                       "file:///C:/Users/artist/tank.png",
                                       "file://localhost/art/tank.png",
                                       "D:\\art\\tank.png"};
    for (size_t i = 0; i < SDL_arraysize(uris); i++) {
        add_text_seed(seeds, uris[i]);
    }
}

void write_profile_seeds(Seeds *seeds) {
    static const char utf16[] = "\xFF\xFE{\0\"\0v\0e\0r\0s\0i\0o\0n\0\"\0:\0\x31\0}\0";
    add_seed(seeds, (Bytes){(const uint8_t *)utf16, sizeof utf16 - 1});
    add_text_seed(seeds, "\xEF\xBB\xBF{'version': 1, 'preset': 'low',\r\n 'shadow_cascades': 3, 'lod_bias': 0.5}");
    char text[4096] = "{'preset': 'high'";
    for (const QualityField *field = sand_quality_fields; field->name; field++) {
        const size_t length = strlen(text);
        if (field->words) {
            SDL_snprintf(text + length, sizeof text - length, ", '%s': '%s'", field->name, field->words[0]);
        } else if (field->kind == QUALITY_FLAG) {
            SDL_snprintf(text + length, sizeof text - length, ", '%s': false", field->name);
        } else {
            SDL_snprintf(text + length, sizeof text - length, ", '%s': %.9g", field->name, (double)field->high);
        }
    }
    SDL_strlcat(text, "}", sizeof text);
    add_text_seed(seeds, text);
}

void write_scene_seeds(Seeds *seeds) {
    static const char *const scenes[] = {
        "\xEF\xBB\xBF{'version': 1, 'camera': {'eye': [0, 9, 4], 'target': [1, 0, 0], 'fov': 40},\r\n"
        " 'viewer': 0, 'allies': [[0, 2]], 'explored': [{'position': [1, 0, 1], 'radius': 3, 'player': 2}],\r\n"
        " 'objects': [{'model': 'a.glb', 'position': [4, 0, 2], 'yaw': 30, 'scale': 2, 'kind': 'building',"
        "  'player': 1, 'sight': 9, 'ghost': true, 'health': 0.5, 'group': 3, 'icon': 'star', 'clip': 'Walk',"
        "  'clip_time': 1, 'occluder': true, 'selected': true, 'lights': 2}], 'bars': 'never', 'minimap': true}",

        "{'camera': {'projection': 'orthographic', 'height': 8}, 'viewer': 'spectator',"
        " 'terrain': {'size': [8, 8], 'height_map': 'h.png', 'height_range': [0, 2], 'water': 1, 'seed': 7},"
        " 'lighting': {'from': 'day', 'to': 'night', 'share': 0.5}, 'sun': {'direction': [1, -1, 0]},"
        " 'ambient': {'map': 'sky.hdr', 'rotation': 90, 'skybox': false}, 'distance_fog': {'density': 0.1},"
        " 'lights': [{'kind': 'spot', 'angle': 20, 'range': 5}], 'wind': {'direction': [1, 0], 'strength': 1}}",

        "{'look': {'palette': {'preset': 'color-blind', 'players': [[0, 0.3, 1]]}, 'fog': {'blur': false}},"
        " 'volumes': [{'shape': 'box', 'half_extents': [1, 2, 3], 'bloom': {'threshold': 1},"
        "  'grading': {'gain': [2, 1, 1], 'gamma': 1}, 'vignette': {'intensity': 1}}, {'shape': 'sphere'}],"
        " 'effects': [{'preset': 'tracer', 'target': [9, 1, 0], 'age': 0.1, 'seed': 3}]}",

        "{'camera': {'name': 'Eye'}, 'marks': [{'position': [2, 0, 2], 'size': [1, 2], 'color': [1, 0, 0]}],"
        " 'zones': [{'glow': 1, 'circles': [{'position': [0, 0, 0], 'radius': 2}]}],"
        " 'guides': [{'position': [0, 0, 3], 'end': [1, 0, 3], 'width': 4}],"
        " 'placements': [{'model': 'a.glb', 'cells': ['.x', '..'], 'cell_size': 2}]}",
    };
    for (size_t i = 0; i < SDL_arraysize(scenes); i++) {
        add_text_seed(seeds, scenes[i]);
    }
}
