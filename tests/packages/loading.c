#include "kit.h"
#include "support/ledger.h"

#define BALL "units/ball.gltf"

typedef struct Game {
    sand_ByteSource source;
    sand_Loader *loader;
} Game;

static Game start_game(Rig *rig, sand_ByteSource source) {
    Game game = {.source = source};
    sand_LoaderDesc desc = sand_default_loader(source);
    desc.poll_seconds = 0;
    assert_ok(sand_create_loader(rig->renderer, &desc, &game.loader));
    rig_look(rig, (Vec3){2, 3, 6}, (Vec3){0, 0.5f, 0});
    return game;
}

static void end_game(Game game) {
    sand_destroy_loader(game.loader);
    sand_close_packages(&game.source);
}

static sand_Mesh request(Rig *rig, Game game, const char *name) {
    sand_Mesh mesh = {0};
    assert_ok(sand_request_mesh(game.loader, name, &mesh));
    return rig_own_mesh(rig, mesh);
}

static Image draw_rising(Rig *rig, sand_Mesh mesh) {
    sand_Object object = sand_object_at(mesh, (Vec3){0}, 30);
    object.animation.playing.clip = 0;
    object.animation.playing.time = 0.4f;
    rig_submit(rig, &object, 1);
    return rig_render(rig);
}

// The pixels in which just these channels, as bits, are strong.
static uint32_t count_hue(Image image, uint32_t channels) {
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        const uint8_t *pixel = image.data + 4 * i;
        const int half = SDL_max(SDL_max(pixel[0], pixel[1]), pixel[2]) / 2;
        count += (uint32_t)((pixel[0] > half) | (pixel[1] > half) << 1 | (pixel[2] > half) << 2) == channels;
    }
    return count;
}

enum { HUE_RED = 1, HUE_GREEN = 2, HUE_MAGENTA = 5 };

static Image draw_cooked_ball(sand_Backend backend, const char *output, bool compress) {
    sand_CookDesc desc = cooking("art", output);
    desc.compress = compress;
    cook(desc);
    Rig *rig = rig_open(backend);
    const Game game = start_game(rig, open_stack(output, NULL));
    const sand_Object object = sand_object_at(request(rig, game, BALL), (Vec3){0}, 0);
    assert_ok(sand_wait_for_assets(game.loader));
    end_game(game);
    sand_MeshLight lamp;
    assert_ok(sand_object_light(rig->renderer, &object, 0, &lamp));
    assert_true(lamp.light.range == 7);
    return draw_rising(rig, object.mesh);
}

static void cooked_assets_draw_as_their_sources(Rig *rig) {
    start_afresh(NULL);
    write_art("art");
    const sand_ModelDesc model = sand_default_model(place("art/" BALL));
    sand_Mesh mesh;
    assert_ok(sand_load_model(rig->renderer, &model, &mesh));
    rig_look(rig, (Vec3){2, 3, 6}, (Vec3){0, 0.5f, 0});
    const Image original = draw_rising(rig, rig_own_mesh(rig, mesh));
    assert_true(count_hue(original, HUE_GREEN) > 500);
    assert_images_equal(draw_cooked_ball(rig_backend(rig), "a.oap", false), original);
    const Image compressed = draw_cooked_ball(rig_backend(rig), "cache", true);
    assert_images_agree(compressed, original, MODEL_PSNR);
    assert_true(image_differing_pixels(compressed, original, 0) > 0);
}

static void count_note(void *user, const char *line) {
    *(int *)user += strstr(line, BALL) != NULL;
}

static void a_missing_asset_stands_out_until_it_comes(Rig *unused) {
    int notes = 0;
    sand_RendererDesc desc = rig_renderer_desc(rig_backend(unused));
    desc.log = (sand_Log){count_note, &notes};
    Rig *rig = rig_open_new(desc);
    start_afresh(NULL);
    write_cube("art/red", 2, "1, 0, 0", false);
    cook(cooking("art", "cache"));
    const Game game = start_game(rig, open_stack("cache", NULL));
    const Image empty = rig_render(rig);
    const sand_Mesh mesh = request(rig, game, BALL);
    assert_int_equal(sand_asset_state(game.loader, BALL), SAND_ASSET_LOADING);
    assert_images_equal(draw_rising(rig, mesh), empty);
    assert_fails(sand_wait_for_assets(game.loader), SAND_ERROR_IO, "mesh \"" BALL "\": no asset has that name");
    assert_true(count_hue(draw_rising(rig, mesh), HUE_MAGENTA) > 200);

    write_cube("art/red", 3, "1, 0, 0", false);
    cook(cooking("art", "cache"));
    sand_reload_assets(game.loader);
    assert_ok(sand_wait_for_assets(game.loader));
    assert_int_equal(notes, 1);
    write_art("art");
    cook(cooking("art", "cache"));
    sand_reload_assets(game.loader);
    assert_ok(sand_wait_for_assets(game.loader));
    assert_int_equal(sand_asset_state(game.loader, BALL), SAND_ASSET_READY);
    assert_true(count_hue(draw_rising(rig, mesh), HUE_GREEN) > 500);
    end_game(game);
}

// Its foot is out of view, so that it shows only once its cluster knows its new size.
static Image draw_tower(Rig *rig, Game game) {
    rig_add(rig, sand_object_at(request(rig, game, "red.gltf"), (Vec3){-70, 0, -40}, 0));
    assert_ok(sand_wait_for_assets(game.loader));
    rig->frame.minimap.area = sand_minimap_corner(rig->renderer, rig->width, rig->height);
    rig_render(rig);
    return rig_render(rig);
}

static void a_sidecar_fits_a_model_to_the_game(Rig *rig) {
    start_afresh(NULL);
    write_art("art");
    cook(cooking("art", "a.oap"));
    write_json("art/" BALL ".sand", "{'scale': 2, 'yaw': 90, 'offset': [3, 0, 0]}");
    assert_int_equal(cook(cooking("art", "a.oap")).cooked, 1);
    const Game game = start_game(rig, open_stack("a.oap", NULL));
    sand_Object object = sand_object_at(request(rig, game, BALL), (Vec3){0}, 0);
    assert_ok(sand_wait_for_assets(game.loader));
    end_game(game);

    object.animation.playing = (sand_Playback){0, 1, false}; // It has risen by 2 m of the file's.
    sand_MeshLight lamp;
    assert_ok(sand_object_light(rig->renderer, &object, 0, &lamp));
    assert_true(vec3_length(vec3_sub(lamp.light.position, (Vec3){3, 4, 0})) < 1e-3f);
    assert_true(lamp.light.direction.x < -0.999f && lamp.light.range == 14);

    const Image cooked = draw_rising(rig, object.mesh);
    const sand_ModelDesc model = sand_default_model(place("art/" BALL));
    assert_ok(sand_load_model(rig->renderer, &model, &object.mesh));
    assert_images_equal(draw_rising(rig, rig_own_mesh(rig, object.mesh)), cooked);
}

static Image draw_ball_from(Rig *rig, const char *first, const char *second) {
    const Game game = start_game(rig, open_stack(first, second));
    const sand_Mesh mesh = request(rig, game, BALL);
    assert_ok(sand_wait_for_assets(game.loader));
    end_game(game);
    return draw_rising(rig, mesh);
}

static void a_patch_of_images_repaints_the_models_that_use_them(Rig *rig) {
    start_afresh(NULL);
    write_art("art");
    cook(cooking("art", "base.oap"));
    const Image before = draw_ball_from(rig, "base.oap", NULL);

    // The patch's cook takes both for colours, and only the model knows that one holds normals.
    write_paint("art", (Texel){250, 0, 0, 255});
    write_file("art/units/bumps.png", read_file("art/hills.png"));
    write_file("patch/units/paint.png", read_file("art/units/paint.png"));
    write_file("patch/units/bumps.png", read_file("art/units/bumps.png"));
    cook(cooking("patch", "patch.oap"));
    cook(cooking("art", "whole.oap"));
    const Image patched = draw_ball_from(rig, "base.oap", "patch.oap");
    assert_true(count_hue(patched, HUE_RED) > 500);
    assert_images_equal(patched, draw_ball_from(rig, "whole.oap", NULL));

    // A higher model keeps its own images, even if they were left out of its package.
    write_art("art");
    write_json("art/units/paint.png.sand", "{'skip': true}");
    cook(cooking("art", "top.oap"));
    assert_images_equal(draw_ball_from(rig, "whole.oap", "top.oap"), before);
}

static float width_of(Rig *rig, const char *patch, const char *name) {
    const Game game = start_game(rig, open_stack("base.oap", patch));
    const sand_Mesh mesh = request(rig, game, name);
    const sand_Status status = sand_wait_for_assets(game.loader);
    end_game(game);
    sand_MeshInfo info;
    assert_ok(sand_mesh_info(rig->renderer, mesh, &info));
    return status == SAND_OK ? info.bounds.max.x - info.bounds.min.x : 0;
}

static void patches_follow_a_renamed_asset(Rig *rig) {
    start_afresh(NULL);
    write_cube("art/a", 2, "1, 0, 0", false);
    write_json("art/a.gltf.sand", "{'scale': 1.5}");
    cook(cooking("art", "base.oap"));
    const sand_GuidText guid = sand_guid_text(guid_in("base.oap", "a.gltf"));
    assert_true(SDL_RenamePath(place("art/a.gltf"), place("art/b.gltf")));
    cook(cooking("art", "other.oap")); // Which has never seen it.
    cook(cooking("art", "base.oap"));
    assert_true(width_of(rig, NULL, guid.text) == 3);

    write_cube("old_name/a", 5, "0, 1, 0", false);
    write_cube("new_name/b", 7, "0, 1, 0", false);
    write_json("removal/b.gltf.sand", "{'removed': true}");
    const char *const patches[] = {"old_name", "new_name", "removal"};
    const float widths[] = {3, 7, 0};
    for (size_t i = 0; i < SDL_arraysize(patches); i++) {
        cook(cooking(patches[i], "patch.oap"));
        assert_true(width_of(rig, "patch.oap", "b.gltf") == widths[i]);
        assert_true(width_of(rig, "patch.oap", guid.text) == widths[i]);
    }
}

static void a_changed_file_reloads_live(Rig *rig) {
    start_afresh(NULL);
    write_cube("art/red", 2, "0, 1, 0", false);
    cook(cooking("art", "a.oap"));
    const Game game = start_game(rig, open_stack("a.oap", NULL));
    assert_int_equal(count_hue(draw_tower(rig, game), HUE_RED), 0);
    write_cube("art/red", 70, "1, 0, 0", false);
    cook(cooking("art", "a.oap"));
    sand_reload_assets(game.loader);
    assert_ok(sand_wait_for_assets(game.loader));
    rig_render(rig);
    const Image reloaded = rig_render(rig);
    assert_true(count_hue(reloaded, HUE_RED) > 200);

    Rig *afresh = rig_open(rig_backend(rig));
    const Game other = start_game(afresh, open_stack("a.oap", NULL));
    assert_images_equal(reloaded, draw_tower(afresh, other));
    end_game(other);
    write_text("a.oap", "half a copy");
    sand_reload_assets(game.loader);
    assert_ok(sand_wait_for_assets(game.loader));
    assert_images_equal(rig_render(rig), reloaded);
    end_game(game);
}

typedef struct Host {
    sand_ByteSource packages;
    SDL_ThreadID reader;
    int reads;
} Host;

static sand_Status read_for_host(void *user, sand_Guid guid, void **data, size_t *size) {
    Host *host = user;
    host->reader = SDL_GetCurrentThreadID();
    host->reads++;
    return host->packages.read(host->packages.user, guid, data, size);
}

static void a_host_gives_bytes_by_guid(Rig *rig) {
    start_afresh(NULL);
    write_art("art");
    cook(cooking("art", "a.oap"));
    Host host = {.packages = open_stack("a.oap", NULL)};
    const Game game = start_game(rig, (sand_ByteSource){read_for_host, .user = &host});
    const sand_Mesh mesh = request(rig, game, sand_guid_text(guid_in("a.oap", BALL)).text);
    while (sand_update_loader(game.loader) > 0) {
        SDL_Delay(1);
    }
    assert_true(count_hue(draw_rising(rig, mesh), HUE_GREEN) > 500);
    assert_true(host.reader != SDL_GetCurrentThreadID());
    sand_Material material;
    assert_ok(sand_fetch_material(game.loader, sand_guid_text(guid_in("a.oap", BALL "#0")).text, &material));
    assert_int_equal(host.reads, 7); // The mesh, its material twice, and each map and its stamp once.
    sand_Texture texture;
    assert_ok(sand_request_texture(game.loader, sand_guid_text(guid_in("a.oap", "red.gltf")).text, &texture));
    assert_fails(sand_wait_for_assets(game.loader), SAND_ERROR_BAD_DATA, "this kind of asset: mesh");
    end_game(game);
    sand_close_packages(&host.packages);
}

static void a_recording_follows_the_loader(Rig *rig) {
    start_afresh(NULL);
    write_art("art");
    cook(cooking("art", "a.oap"));
    const sand_RecordingDesc recording = sand_default_recording(place("game.sandrec"));
    assert_ok(sand_start_recording(rig->renderer, &recording));
    const Game game = start_game(rig, open_stack("a.oap", NULL));
    const sand_Mesh mesh = request(rig, game, BALL);
    Image drawn[3] = {draw_rising(rig, mesh)};
    for (int i = 1; i < 3; i++) {
        sand_reload_assets(game.loader);
        assert_ok(sand_wait_for_assets(game.loader));
        drawn[i] = draw_rising(rig, mesh);
        assert_images_differ(drawn[i], drawn[i - 1]);
        write_paint("art", (Texel){0, 0, 255, 255});
        cook(cooking("art", "a.oap"));
    }
    end_game(game);
    assert_ok(sand_stop_recording(rig->renderer));
    Rig *player = rig_open(SAND_BACKEND_CPU);
    const sand_ReplayDesc desc = sand_default_replay(recording.path);
    sand_Replay *replay = NULL;
    assert_ok(sand_open_replay(player->renderer, &desc, &replay));
    for (uint32_t i = 0; i < 3; i++) {
        sand_ReplayFrame played;
        assert_ok(sand_replay_frame(replay, i, SAND_SEEK_EXACT, &played));
        player->frame = played.frame;
        assert_images_equal(rig_render(player), drawn[i]);
    }
    sand_close_replay(replay);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    write_art("art");
    write_json("art/" BALL ".sand", "{'impostor': 'always'}");
    cook(cooking("art", "a.oap"));
    sand_ByteSource source = open_stack("a.oap", NULL);
    const sand_LoaderDesc loading = sand_default_loader(source);
    for (uint64_t refused = 0, refusals = 1; refusals > 0; refused++) {
        Ledger ledger = {.refused_call = UINT64_MAX};
        sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_CPU);
        desc.allocator = ledger_allocator(&ledger);
        desc.threads = 1;
        sand_Renderer *renderer = NULL;
        sand_Loader *loader = NULL;
        assert_ok(sand_create_renderer(&desc, &renderer));
        assert_ok(sand_create_loader(renderer, &loading, &loader));
        ledger.refused_call = ledger.calls + refused;
        const sand_Status status = sand_request_mesh(loader, BALL, &(sand_Mesh){0});
        const sand_Status last = status == SAND_OK ? sand_wait_for_assets(loader) : status;
        refusals = ledger.refusals;
        assert_int_equal(last, refusals > 0 ? SAND_ERROR_OUT_OF_MEMORY : SAND_OK);
        sand_destroy_loader(loader);
        sand_destroy_renderer(renderer);
        assert_int_equal(ledger.bytes, 0);
    }
    sand_close_packages(&source);
}

int run_loading_tests(void) {
    const struct CMUnitTest tests[] = {ON_BOTH(cooked_assets_draw_as_their_sources),
                                       ON_CPU(a_sidecar_fits_a_model_to_the_game),
                                       ON_CPU(a_patch_of_images_repaints_the_models_that_use_them),
                                       ON_CPU(patches_follow_a_renamed_asset),
                                       ON_BOTH(a_changed_file_reloads_live),
                                       ON_CPU(a_missing_asset_stands_out_until_it_comes),
                                       ON_CPU(a_host_gives_bytes_by_guid),
                                       ON_CPU(a_recording_follows_the_loader),
                                       AFRESH(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
