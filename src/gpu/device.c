#include "gpu/device.h"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

// Calls `start` with a hint set, unless the host or the environment has set it already.
static bool with_hint(const char *name, const char *value, bool (*start)(void)) {
    if (SDL_GetHint(name)) {
        return start();
    }
    SDL_SetHint(name, value);
    const bool started = start();
    SDL_ResetHint(name);
    return started;
}

static bool may_have_display(void) {
#ifdef SDL_PLATFORM_LINUX
    return SDL_getenv("DISPLAY") || SDL_getenv("WAYLAND_DISPLAY");
#else
    return true;
#endif
}

static bool start_video(void) {
    return SDL_InitSubSystem(SDL_INIT_VIDEO);
}

bool sand_start_display(void) {
#ifdef SDL_PLATFORM_LINUX
    // With none of these there is no Wayland, and looking for it makes libwayland complain on standard error.
    if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("WAYLAND_SOCKET")) {
        return with_hint(SDL_HINT_VIDEO_DRIVER, "x11,kmsdrm", start_video);
    }
#endif
    return start_video();
}

// SDL never picks its offscreen driver by itself.
static bool start_any_video(void) {
    return (may_have_display() && sand_start_display()) ||
           with_hint(SDL_HINT_VIDEO_DRIVER, "offscreen", start_video);
}

static SDL_GPUDevice *create_device(const sand_RendererDesc *desc) {
    const SDL_PropertiesID options = SDL_CreateProperties();
    const SDL_GPUShaderFormat formats = sand_shader_formats();
    const bool described =
        options && SDL_SetBooleanProperty(options, SDL_PROP_GPU_DEVICE_CREATE_SHADERS_SPIRV_BOOLEAN, true) &&
        SDL_SetBooleanProperty(options, SDL_PROP_GPU_DEVICE_CREATE_SHADERS_MSL_BOOLEAN,
                               formats & SDL_GPU_SHADERFORMAT_MSL) &&
        SDL_SetBooleanProperty(options, SDL_PROP_GPU_DEVICE_CREATE_SHADERS_DXIL_BOOLEAN,
                               formats & SDL_GPU_SHADERFORMAT_DXIL) &&
        SDL_SetBooleanProperty(options, SDL_PROP_GPU_DEVICE_CREATE_DEBUGMODE_BOOLEAN, desc->gpu_debug) &&
        SDL_SetBooleanProperty(options, SDL_PROP_GPU_DEVICE_CREATE_VERBOSE_BOOLEAN, false) &&
        SDL_SetBooleanProperty(options, SDL_PROP_GPU_DEVICE_CREATE_VULKAN_REQUIRE_HARDWARE_ACCELERATION_BOOLEAN,
                               desc->backend != SAND_BACKEND_GPU);
    SDL_GPUDevice *handle = described ? SDL_CreateGPUDeviceWithProperties(options) : NULL;
    SDL_DestroyProperties(options);
    return handle;
}

sand_Status sand_device_open(Device *device, const sand_RendererDesc *desc) {
    if (desc->gpu_device) {
        if (!(SDL_GetGPUShaderFormats(desc->gpu_device) & sand_shader_formats())) {
            return FAIL(SAND_ERROR_UNSUPPORTED, "GPU: this build has no shaders for the host's %s device",
                        SDL_GetGPUDeviceDriver(desc->gpu_device));
        }
        device->handle = desc->gpu_device;
        return SAND_OK;
    }
    // Left alone, SDL would turn Ctrl-C into an event, which a host that does not use SDL never reads.
    device->started_video = with_hint(SDL_HINT_NO_SIGNAL_HANDLERS, "1", start_any_video);
    if (!device->started_video) {
        return DEVICE_FAILURE("start SDL's video subsystem");
    }
    device->handle = create_device(desc);
    device->owned = device->handle != NULL;
    return device->handle
               ? SAND_OK
               : DEVICE_FAILURE("create a device, which needs Metal, Direct3D 12, or Vulkan's loader and a driver");
}

sand_Status sand_device_lose(Device *device, const char *action) {
    if (device->loss[0] == '\0') {
        SDL_snprintf(device->loss, sizeof device->loss, "cannot %s: %s", action, SDL_GetError());
    }
    return sand_device_check(device);
}

sand_Status sand_device_check(const Device *device) {
    return device->loss[0] ? FAIL(SAND_ERROR_DEVICE_LOST, "GPU: the device is lost: %s", device->loss) : SAND_OK;
}

// Releases the fence, and clears it.
static sand_Status wait_for(Device *device, SDL_GPUFence **fence) {
    if (!*fence) {
        return SAND_OK;
    }
    const bool finished = SDL_WaitForGPUFences(device->handle, true, fence, 1);
    SDL_ReleaseGPUFence(device->handle, *fence);
    *fence = NULL;
    return finished ? SAND_OK : sand_device_lose(device, "wait for a frame");
}

void sand_device_close(Device *device) {
    for (uint32_t index = 0; index < MAX_IN_FLIGHT; index++) {
        wait_for(device, &device->fences[index]);
    }
    if (device->owned) {
        SDL_DestroyGPUDevice(device->handle);
    }
    if (device->started_video) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }
}

const char *sand_device_name(const Device *device) {
    return SDL_GetStringProperty(SDL_GetGPUDeviceProperties(device->handle), SDL_PROP_GPU_DEVICE_NAME_STRING,
                                 SDL_GetGPUDeviceDriver(device->handle));
}

sand_Status sand_device_pace(Device *device, const SDL_GPUCommandBuffer *commands) {
    // The same address is either still being recorded, or has been finished and handed out again.
    if (commands == device->last_commands) {
        return SAND_OK;
    }
    device->last_commands = commands;
    SDL_GPUFence **fence = &device->fences[device->oldest_fence];
    device->oldest_fence = (device->oldest_fence + 1) % MAX_IN_FLIGHT;
    TRY(wait_for(device, fence));

    // The host keeps its fences to itself, but an empty submission ends after all that came before it.
    SDL_GPUCommandBuffer *marker = SDL_AcquireGPUCommandBuffer(device->handle);
    *fence = marker ? SDL_SubmitGPUCommandBufferAndAcquireFence(marker) : NULL;
    return *fence ? SAND_OK : sand_device_lose(device, "submit a fence");
}

sand_Status sand_device_finish(Device *device, SDL_GPUCommandBuffer *commands) {
    SDL_GPUFence *fence = SDL_SubmitGPUCommandBufferAndAcquireFence(commands);
    return fence ? wait_for(device, &fence) : sand_device_lose(device, "submit a frame");
}
