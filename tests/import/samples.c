// Models that other people made.
#include "fixture.h"

// The game art's counts are those published with it; the others are summed from each file's JSON.
static const struct {
    const char *path;
    uint32_t triangles;
} SAMPLES[] = {
    {"rts/units/Tank.glb", 6064},
    {"rts/units/Tank3.glb", 6544},
    {"rts/units/Mech_Leela.glb", 2368},
    {"rts/units/KayKit_Knight.glb", 6952},
    {"rts/units/KnightCharacter.glb", 956},
    {"rts/units/Spider.glb", 2712},
    {"rts/units/Turret_Cannon.glb", 1318},
    {"rts/units/Turret_GunDouble.glb", 1504},
    {"rts/units/Viking_boat.glb", 1640},
    {"rts/buildings/TownCenter_SecondAge_Level1.glb", 4604},
    {"rts/buildings/Barracks_FirstAge_Level1.glb", 1466},
    {"rts/buildings/WatchTower_FirstAge_Level1.glb", 588},
    {"rts/buildings/Wall_SecondAge.glb", 216},
    {"rts/buildings/Mine.glb", 2294},
    {"rts/nature/Resource_PineTree.glb", 345},
    {"rts/nature/Resource_Tree1.glb", 552},
    {"rts/nature/BirchTree_1.glb", 1704},
    {"rts/nature/Rock_Moss_1.glb", 70},
    {"rts/nature/Resource_Gold_1.glb", 988},
    {"rts/nature/Mountain_Single.glb", 194},
    {"rts/nature/Crystal1.glb", 44},
    {"rts/nature/Crystal2.glb", 116},
    {"rts/kaykit_hex/building_barracks_blue.gltf", 4007},
    {"rts/kaykit_hex/building_barracks_red.gltf", 4007},
    {"rts/kaykit_hex/building_windmill_blue.gltf", 2653},
    {"rts/kaykit_hex/tree_single_A.gltf", 50},
    {"rts/kaykit_hex/hex_grass.gltf", 36},
    {"gltf/AlphaBlendModeTest/AlphaBlendModeTest.gltf", 61},
    {"gltf/AnimatedMorphCube.glb", 12},
    {"gltf/BoxInterleaved.glb", 12},
    {"gltf/BoxUriWithSpace/box-textured-separate.gltf", 12},
    {"gltf/BoxWebP/box-textured-with-fallback.gltf", 12},
    {"gltf/BoxWebP/box-textured-separate.gltf", 12},
    {"gltf/CarbonFibre.glb", 3968},
    {"gltf/CesiumBalloonKTX2.glb", 13224},
    {"gltf/CornellBox_emissive_strength.glb", 36},
    {"gltf/Cubes_lights_punctual.glb", 36},
    {"gltf/Fox.glb", 576},
    {"gltf/InterpolationTest.glb", 110},
    {"gltf/MeshPrimitiveModes.gltf", 300},
    {"gltf/Meshopt/meshopt-fallback.gltf", 60},
    {"gltf/Meshopt/meshopt-no-fallback.gltf", 60},
    {"gltf/MetalRoughSpheresNoTextures.glb", 1040409},
    {"gltf/NegativeScaleTest.glb", 7724},
    {"gltf/NormalTangentMirrorTest.glb", 5240},
    {"gltf/OrientationTest.glb", 524},
    {"gltf/RiggedFigure.glb", 256},
    {"gltf/Rover_draco.glb", 22038 / 3},
    {"gltf/SimpleInstancing.glb", 12 * 125},
    {"gltf/SimpleSparseAccessor.gltf", 12},
    {"gltf/TextureCoordinateTest.glb", 10},
    {"gltf/TextureSettingsTest.glb", 72},
    {"gltf/TextureTransformTest/TextureTransformTest.gltf", 24},
    {"gltf/TriangleWithoutIndices.gltf", 1},
    {"gltf/Unicode❤♻Test.glb", 2},
    {"gltf/UnlitTest.glb", 88},
    {"gltf/VertexColorTest.glb", 36},
    {"gltf/WaterBottle/WaterBottle.gltf", 4510},
};

static sand_Status parse_shared(Fixture *fixture, const char *name) {
    char relative[256];
    SDL_snprintf(relative, sizeof relative, "data/%s", name);
    fixture->path = shared_path(relative);
    Bytes bytes = {0};
    void *data = SDL_LoadFile(fixture->path.text, &bytes.size);
    assert_non_null(data);
    bytes.data = data;
    const sand_Status status = parse_bytes(fixture, bytes);
    SDL_free(data);
    return status;
}

static void every_sample_has_all_its_triangles(void **state) {
    Fixture *fixture = *state;
    for (size_t i = 0; i < SDL_arraysize(SAMPLES); i++) {
        assert_ok(parse_shared(fixture, SAMPLES[i].path));
        uint32_t triangles = 0;
        for (size_t part = 0; part < fixture->model.parts.count; part++) {
            triangles += fixture->model.parts.items[part].geometry.index_count / 3;
        }
        if (triangles != SAMPLES[i].triangles) {
            fail_msg("%s has %u triangles, not %u", SAMPLES[i].path, triangles, SAMPLES[i].triangles);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(every_sample_has_all_its_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
