#include "robust/failing_device.h"

#include <SDL3/SDL_gpu.h>

static DeviceCall doomed;
static int64_t calls_left = -1;

void fail_device_call(DeviceCall call, uint32_t granted) {
    doomed = call;
    calls_left = granted;
}

bool device_call_failed(void) {
    const bool failed = calls_left < 0;
    calls_left = -1;
    return failed;
}

static bool passes(DeviceCall call) {
    return call != doomed || calls_left-- != 0 || SDL_SetError("the test says no");
}

// Declares real_NAME, and begins the definition of what stands in for NAME.
#define WRAP(Result, name, ...)                                                                                    \
    Result real_##name(__VA_ARGS__) __asm__("__real_" #name);                                                      \
    Result wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                                      \
    Result wrap_##name(__VA_ARGS__)

WRAP(SDL_GPUBuffer *, SDL_CreateGPUBuffer, SDL_GPUDevice *device, const SDL_GPUBufferCreateInfo *info) {
    return passes(DEVICE_CREATE) ? real_SDL_CreateGPUBuffer(device, info) : NULL;
}

WRAP(SDL_GPUTransferBuffer *, SDL_CreateGPUTransferBuffer, SDL_GPUDevice *device,
     const SDL_GPUTransferBufferCreateInfo *info) {
    return passes(DEVICE_CREATE) ? real_SDL_CreateGPUTransferBuffer(device, info) : NULL;
}

WRAP(SDL_GPUTexture *, SDL_CreateGPUTexture, SDL_GPUDevice *device, const SDL_GPUTextureCreateInfo *info) {
    return passes(DEVICE_CREATE) ? real_SDL_CreateGPUTexture(device, info) : NULL;
}

WRAP(SDL_GPUCommandBuffer *, SDL_AcquireGPUCommandBuffer, SDL_GPUDevice *device) {
    return passes(DEVICE_ACQUIRE) ? real_SDL_AcquireGPUCommandBuffer(device) : NULL;
}

WRAP(SDL_GPUFence *, SDL_SubmitGPUCommandBufferAndAcquireFence, SDL_GPUCommandBuffer *commands) {
    if (passes(DEVICE_SUBMIT)) {
        return real_SDL_SubmitGPUCommandBufferAndAcquireFence(commands);
    }
    SDL_CancelGPUCommandBuffer(commands);
    return NULL;
}

WRAP(bool, SDL_WaitForGPUFences, SDL_GPUDevice *device, bool all, SDL_GPUFence *const *fences, Uint32 count) {
    return real_SDL_WaitForGPUFences(device, all, fences, count) && passes(DEVICE_WAIT);
}
