// The GPU back end: draws frame packets through SDL's GPU API.
#pragma once

#include "frame/packet.h"

#include <sandtable/frame.h>
#include <sandtable/renderer.h>

typedef struct Gpu Gpu;

// Uses desc->gpu_device, or creates a device: a hardware one only, unless desc->backend is SAND_BACKEND_GPU.
// `memory`, `jobs` and `assets` must outlive the back end.
sand_Status sand_gpu_create(const sand_RendererDesc *desc, Memory *memory, const sand_Jobs *jobs,
                            const Assets *assets, Gpu **gpu);
void sand_gpu_destroy(Gpu *gpu);

// Readies a pass that is not built in, before any packet names it.
sand_Status sand_gpu_load_pass(Gpu *gpu, const sand_PassCode *code);

// For a window whose command buffer SDL has just refused: see sand_device_lose().
sand_Status sand_gpu_lose(Gpu *gpu, const char *action);

struct SDL_GPUDevice *sand_gpu_device(const Gpu *gpu);
bool sand_gpu_owns(const Gpu *gpu, const struct SDL_GPUDevice *device);
const char *sand_gpu_name(const Gpu *gpu);
size_t sand_gpu_bytes(const Gpu *gpu);

// Both add to `stats` their draw calls and the times of their stages. The target has been checked, and has the
// packet's size.
sand_Status sand_gpu_draw(Gpu *gpu, const FramePacket *packet, const sand_GpuTarget *target, sand_Stats *stats);
sand_Status sand_gpu_draw_pixels(Gpu *gpu, const FramePacket *packet, const sand_Pixels *target, sand_Stats *stats);
