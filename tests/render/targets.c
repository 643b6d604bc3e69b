// Drawing into a host's pixels, and into part of a host's texture.
#include "support/worlds.h"

#include <SDL3/SDL_gpu.h>

enum { UNTOUCHED = 0x33, TEXTURE_WIDTH = 160, TEXTURE_HEIGHT = 100 };

static Image with_red_and_blue_swapped(Image image) {
    const Image swapped = image_copy(image);
    for (size_t i = 0; i < swapped.pitch * swapped.height; i += 4) {
        const uint8_t red = swapped.data[i];
        swapped.data[i] = swapped.data[i + 2];
        swapped.data[i + 2] = red;
    }
    return swapped;
}

// The pixels start at an odd address, and the last row has no padding after it.
static void pitch_and_order_are_obeyed(Rig *rig) {
    world_build(rig, world_recipe(1));
    rig->width = 67;
    rig->height = 35;
    const Image expected = rig_render(rig);
    for (sand_PixelOrder order = SAND_PIXELS_RGBA; order <= SAND_PIXELS_BGRA; order++) {
        const size_t pitch = expected.pitch + 13;
        const size_t size = 1 + pitch * (rig->height - 1) + expected.pitch;
        uint8_t *bytes = memset(pool_allocate(size), UNTOUCHED, size);
        const sand_Pixels target = {bytes + 1, rig->width, rig->height, pitch, order};
        assert_ok(sand_render_pixels(rig->renderer, &rig->frame, &target));
        assert_images_equal(order == SAND_PIXELS_RGBA ? target : with_red_and_blue_swapped(target), expected);
        for (size_t i = 0; i < size; i++) {
            assert_true(bytes[i] == UNTOUCHED || (i > 0 && (i - 1) % pitch < expected.pitch));
        }
    }
}

typedef struct Host {
    SDL_GPUDevice *device;
    SDL_GPUTexture *texture;
    SDL_GPUCommandBuffer *commands;
} Host;

static Host begin_host_frame(SDL_GPUDevice *device, SDL_GPUTextureFormat format, bool storage) {
    const SDL_GPUTextureCreateInfo info = {
        .format = format,
        .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | (storage ? SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE : 0),
        .width = TEXTURE_WIDTH,
        .height = TEXTURE_HEIGHT,
        .layer_count_or_depth = 1,
        .num_levels = 1,
    };
    const Host host = {device, SDL_CreateGPUTexture(device, &info), SDL_AcquireGPUCommandBuffer(device)};
    assert_true(host.texture && host.commands);
    const float grey = UNTOUCHED / 255.0f;
    const SDL_GPUColorTargetInfo clear = {
        .texture = host.texture, .clear_color = {grey, grey, grey, grey}, .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(host.commands, &clear, 1, NULL));
    return host;
}

static Image end_host_frame(Host host) {
    const SDL_GPUTransferBufferCreateInfo info = {SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                                                  4 * TEXTURE_WIDTH * TEXTURE_HEIGHT, 0};
    SDL_GPUTransferBuffer *buffer = SDL_CreateGPUTransferBuffer(host.device, &info);
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(host.commands);
    const SDL_GPUTextureRegion whole = {.texture = host.texture, .w = TEXTURE_WIDTH, .h = TEXTURE_HEIGHT, .d = 1};
    SDL_DownloadFromGPUTexture(pass, &whole, &(SDL_GPUTextureTransferInfo){.transfer_buffer = buffer});
    SDL_EndGPUCopyPass(pass);
    assert_true(SDL_SubmitGPUCommandBuffer(host.commands) && SDL_WaitForGPUIdle(host.device));
    void *bytes = SDL_MapGPUTransferBuffer(host.device, buffer, false);
    const Image image = image_copy(sand_default_pixels(bytes, TEXTURE_WIDTH, TEXTURE_HEIGHT));
    SDL_UnmapGPUTransferBuffer(host.device, buffer);
    SDL_ReleaseGPUTransferBuffer(host.device, buffer);
    SDL_ReleaseGPUTexture(host.device, host.texture);
    return image;
}

// An editor's two viewports, in one command buffer, with the units moved in between. A twin draws the same into
// pixels.
static void check_viewports(Rig *rig, Rig *twin, SDL_GPUTextureFormat format, bool storage) {
    static const SDL_Rect viewports[2] = {{7, 5, 70, 51}, {83, 37, 77, 63}};
    const RandomWorld world = world_build(rig, world_recipe(2));
    const RandomWorld twin_world = world_build(twin, world_recipe(2));
    const Image expected = image_create(TEXTURE_WIDTH, TEXTURE_HEIGHT);
    memset(expected.data, UNTOUCHED, expected.pitch * expected.height);

    const Host host = begin_host_frame(sand_renderer_info(rig->renderer).gpu_device, format, storage);
    for (int i = 0; i < 2; i++) {
        sand_GpuTarget target = sand_default_gpu_target(host.commands, host.texture, (uint32_t)viewports[i].w,
                                                        (uint32_t)viewports[i].h);
        target.x = (uint32_t)viewports[i].x;
        target.y = (uint32_t)viewports[i].y;
        target.storage = storage;
        rig->frame.transparent = i == 1;
        assert_ok(sand_render_gpu(rig->renderer, &rig->frame, &target));
        const sand_Pixels part = {image_pixel(expected, target.x, target.y), target.width, target.height,
                                  expected.pitch, SAND_PIXELS_RGBA};
        assert_ok(sand_render_pixels(twin->renderer, &rig->frame, &part));
        world_advance(rig, &world);
        world_advance(twin, &twin_world);
    }
    const Image actual = end_host_frame(host);
    const bool bgra = format == SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM;
    assert_images_equal(bgra ? with_red_and_blue_swapped(actual) : actual, expected);
    rig_reset(rig);
    rig_reset(twin);
}

// An opaque frame with sprites, a transparent one, and a minimap alone.
static void check_sprites(Rig *rig, SDL_GPUTextureFormat format, bool storage) {
    static const uint64_t selected[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    world_build(rig, world_recipe(2));
    rig->frame.overlay.selected = selected;
    rig->frame.overlay.selected_count = SDL_arraysize(selected);
    rig->frame.overlay.dragging = true;
    rig->frame.overlay.drag_to = (Vec2){200, 20};
    rig->frame.minimap.area = (sand_Area){30, 60, 30, 30};
    rig->frame.minimap.camera_aspect = 1;
    const Image expected = image_create(TEXTURE_WIDTH, TEXTURE_HEIGHT);
    memset(expected.data, UNTOUCHED, expected.pitch * expected.height);

    const Host host = begin_host_frame(sand_renderer_info(rig->renderer).gpu_device, format, storage);
    for (uint32_t i = 0; i < 3; i++) {
        const sand_GpuTarget target = {host.commands, host.texture, 3 + 52 * i, 5 + i, 47, 80, storage};
        rig->frame.transparent = i == 1;
        assert_ok((i < 2 ? sand_render_gpu : sand_render_minimap_gpu)(rig->renderer, &rig->frame, &target));
    }
    const Image actual = end_host_frame(host);
    for (uint32_t i = 0; i < 3; i++) {
        const sand_Pixels part = {image_pixel(expected, 3 + 52 * i, 5 + i), 47, 80, expected.pitch,
                                  SAND_PIXELS_RGBA};
        rig->frame.transparent = i == 1;
        assert_ok((i < 2 ? sand_render_pixels : sand_render_minimap_pixels)(rig->renderer, &rig->frame, &part));
    }
    const bool bgra = format == SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM;
    assert_images_equal(bgra ? with_red_and_blue_swapped(actual) : actual, expected);
    rig_reset(rig);
}

static void sprites_stay_within_their_viewports(Rig *rig) {
    check_sprites(rig, SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM, false);
    check_sprites(rig, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, true);
}

static void viewports_keep_the_rest_of_a_hosts_texture(Rig *twin) {
    const sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_GPU);
    Rig *guest = rig_open_new(desc);
    assert_ptr_equal(sand_renderer_info(guest->renderer).gpu_device, desc.gpu_device);
    name_case("BGRA");
    check_viewports(guest, twin, SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM, false);
    name_case("RGBA");
    check_viewports(guest, twin, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, false);
    name_case("storage");
    check_viewports(guest, twin, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(pitch_and_order_are_obeyed),
        ON_GPU(sprites_stay_within_their_viewports),
        ON_GPU(viewports_keep_the_rest_of_a_hosts_texture),
    };
    return RUN_RIG_TESTS(tests);
}
