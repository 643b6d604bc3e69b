// A window that shows a renderer's frames: through a swapchain on the GPU, through SDL's window surface on the CPU.
#include "api/renderer.h"
#include "gpu/device.h"

#include <SDL3/SDL.h>
#include <sandtable/platform.h>
#include <sandtable/renderer.h>

struct sand_Window {
    Tenant tenant; // First, so that its address is the window's.
    sand_Renderer *renderer;
    Memory memory;
    SDL_Window *sdl;
    SDL_GPUDevice *device; // Set once it has claimed the window.
    bool claimed;          // By the renderer's present back end.
    bool vsync;
    bool paced;            // Vsync was asked for, but the window system gives none, so we sleep instead.
    uint64_t presented_at; // Nanoseconds.
    ARRAY(uint8_t) staging;
};

static sand_Status window_failure(const char *action) {
    return FAIL(SAND_ERROR_DEVICE, "window: cannot %s: %s", action, SDL_GetError());
}

static bool video_driver_is(const char *name) {
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

static uint32_t target_side(int64_t pixels) {
    return (uint32_t)SDL_clamp(pixels, 1, SAND_MAX_TARGET_SIZE);
}

static sand_Status claim_swapchain(sand_Window *window, SDL_GPUDevice *device) {
    if (!window->device && !SDL_ClaimWindowForGPUDevice(device, window->sdl)) {
        return window_failure("create a swapchain");
    }
    window->device = device;
    const SDL_GPUPresentMode unsynced[] = {SDL_GPU_PRESENTMODE_MAILBOX, SDL_GPU_PRESENTMODE_IMMEDIATE};
    for (size_t i = 0; !window->vsync && i < SDL_arraysize(unsynced); i++) {
        if (SDL_WindowSupportsGPUPresentMode(device, window->sdl, unsynced[i])) {
            return SDL_SetGPUSwapchainParameters(device, window->sdl, SDL_GPU_SWAPCHAINCOMPOSITION_SDR, unsynced[i])
                       ? SAND_OK
                       : window_failure("turn vsync off");
        }
    }
    return SAND_OK;
}

static sand_Status claim_surface(sand_Window *window) {
    // SDL would rather copy the surface through OpenGL, which on a machine with no GPU takes cores from the frame.
    if (video_driver_is("x11")) {
        SDL_SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_DEFAULT);
    }
    if (!SDL_GetWindowSurface(window->sdl)) {
        return window_failure("get its pixels");
    }
    window->paced = window->vsync && !SDL_SetWindowSurfaceVSync(window->sdl, 1);
    return SAND_OK;
}

static sand_Status claim(sand_Window *window) {
    SDL_GPUDevice *device = sand_renderer_info(window->renderer).gpu_device;
    TRY(device ? claim_swapchain(window, device) : claim_surface(window));
    window->claimed = true;
    return SAND_OK;
}

static void let_go(Tenant *tenant) {
    sand_Window *window = (sand_Window *)tenant;
    if (window->device) {
        SDL_ReleaseWindowFromGPUDevice(window->device, window->sdl);
    } else if (window->claimed) {
        SDL_DestroyWindowSurface(window->sdl);
    }
    window->device = NULL;
    window->claimed = false;
}

static sand_Status create_window(sand_Window *window, const sand_WindowDesc *desc) {
    if (video_driver_is("offscreen") || video_driver_is("dummy")) {
        return FAIL(SAND_ERROR_UNSUPPORTED, "window: there is no display");
    }
    const SDL_WindowFlags flags =
        (desc->resizable ? SDL_WINDOW_RESIZABLE : 0) | (desc->high_dpi ? SDL_WINDOW_HIGH_PIXEL_DENSITY : 0);
    window->sdl = SDL_CreateWindow(desc->title, (int)desc->width, (int)desc->height, flags);
    if (!window->sdl) {
        return window_failure("open it");
    }
    return claim(window);
}

sand_WindowDesc sand_default_window(void) {
    return (sand_WindowDesc){
        .title = "Sandtable", .width = 1280, .height = 720, .resizable = true, .high_dpi = true, .vsync = true};
}

sand_Status sand_open_window(sand_Renderer *renderer, const sand_WindowDesc *desc, sand_Window **window) {
    REQUIRE(renderer && desc && window, "window: an argument is null");
    REQUIRE(target_side(desc->width) == desc->width && target_side(desc->height) == desc->height,
            "window: the size is %ux%u, but each side must be 1 to %d", desc->width, desc->height,
            SAND_MAX_TARGET_SIZE);
    if (!sand_start_display()) {
        return FAIL(SAND_ERROR_UNSUPPORTED, "window: there is no display: %s", SDL_GetError());
    }
    Memory memory = {.allocator = sand_renderer_info(renderer).allocator};
    sand_Window *opened = sand_allocate(&memory, sizeof *opened);
    if (!opened) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    *opened = (sand_Window){
        .tenant = {renderer->tenants, let_go}, .renderer = renderer, .memory = memory, .vsync = desc->vsync};
    renderer->tenants = &opened->tenant;
    const sand_Status status = create_window(opened, desc);
    if (status != SAND_OK) {
        KEEPING_MESSAGE(sand_close_window(opened));
        return status;
    }
    *window = opened;
    return SAND_OK;
}

void sand_close_window(sand_Window *window) {
    if (!window) {
        return;
    }
    Tenant **link = &window->renderer->tenants;
    while (*link != &window->tenant) {
        link = &(*link)->next;
    }
    *link = window->tenant.next;
    let_go(&window->tenant);
    if (window->sdl) {
        SDL_DestroyWindow(window->sdl);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    Memory memory = window->memory;
    ARRAY_FREE(&memory, &window->staging);
    sand_release(&memory, window, sizeof *window);
}

SDL_Window *sand_sdl_window(const sand_Window *window) {
    return window ? window->sdl : NULL;
}

static void wait_for_refresh(sand_Window *window) {
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window->sdl));
    const float rate = mode && mode->refresh_rate > 0.0f ? mode->refresh_rate : 60.0f;
    const uint64_t due = window->presented_at + (uint64_t)(1e9f / rate);
    const uint64_t now = SDL_GetTicksNS();
    if (now < due) {
        SDL_DelayNS(due - now);
    }
    window->presented_at = SDL_max(now, due);
}

static sand_Status present_to_swapchain(sand_Window *window, const sand_Frame *frame) {
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(window->device);
    if (!commands) {
        return sand_gpu_lose(window->renderer->gpu, "acquire a command buffer");
    }
    SDL_GPUTexture *texture = NULL;
    uint32_t width = 0;
    uint32_t height = 0;
    sand_Status status = SAND_OK;
    if (!SDL_WaitAndAcquireGPUSwapchainTexture(commands, window->sdl, &texture, &width, &height)) {
        status = window_failure("get its next image");
    } else if (texture) {
        const sand_GpuTarget target =
            sand_default_gpu_target(commands, texture, target_side(width), target_side(height));
        status = sand_render_gpu(window->renderer, frame, &target);
    } else {
        wait_for_refresh(window);
    }
    if (status != SAND_OK) {
        bool submitted;
        KEEPING_MESSAGE(submitted = SDL_SubmitGPUCommandBuffer(commands));
        return submitted ? status : sand_gpu_lose(window->renderer->gpu, "submit a frame");
    }
    return SDL_SubmitGPUCommandBuffer(commands) ? SAND_OK : sand_gpu_lose(window->renderer->gpu, "present");
}

static sand_Status draw_to_surface(sand_Window *window, const sand_Frame *frame, SDL_Surface *surface) {
    sand_Pixels pixels = sand_default_pixels(surface->pixels, target_side(surface->w), target_side(surface->h));
    if (surface->format == SDL_PIXELFORMAT_BGRX32 || surface->format == SDL_PIXELFORMAT_BGRA32) {
        pixels.pitch = (size_t)surface->pitch;
        pixels.order = SAND_PIXELS_BGRA;
        return sand_render_pixels(window->renderer, frame, &pixels);
    }
    // Remote desktops and deep-colour displays have other formats.
    TRY(ARRAY_RESIZE(&window->memory, &window->staging, pixels.pitch * pixels.height));
    pixels.data = window->staging.items;
    TRY(sand_render_pixels(window->renderer, frame, &pixels));
    return SDL_ConvertPixelsAndColorspace((int)pixels.width, (int)pixels.height, SDL_PIXELFORMAT_RGBA32,
                                          SDL_COLORSPACE_SRGB, 0, pixels.data, (int)pixels.pitch, surface->format,
                                          SDL_COLORSPACE_SRGB, 0, surface->pixels, surface->pitch)
               ? SAND_OK
               : window_failure("convert its pixels");
}

static sand_Status present_to_surface(sand_Window *window, const sand_Frame *frame) {
    SDL_Surface *surface = SDL_GetWindowSurface(window->sdl); // A new one after each resize.
    if (!surface) {
        return window_failure("get its pixels");
    }
    TRY(draw_to_surface(window, frame, surface));
    if (window->paced) {
        wait_for_refresh(window);
    }
    return SDL_UpdateWindowSurface(window->sdl) ? SAND_OK : window_failure("present");
}

sand_Status sand_present(sand_Window *window, const sand_Frame *frame) {
    REQUIRE(window && frame, "window: an argument is null");
    if (SDL_GetWindowFlags(window->sdl) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) {
        wait_for_refresh(window);
        return SAND_OK;
    }
    TRY(window->claimed ? SAND_OK : claim(window));
    return window->device ? present_to_swapchain(window, frame) : present_to_surface(window, frame);
}

sand_Status sand_save_screenshot(sand_Window *window, const sand_Frame *frame, const char *path) {
    REQUIRE(window, "screenshot: the window is null");
    int width;
    int height;
    if (!SDL_GetWindowSizeInPixels(window->sdl, &width, &height)) {
        return window_failure("get its size");
    }
    return sand_render_file(window->renderer, frame, target_side(width), target_side(height), path);
}
