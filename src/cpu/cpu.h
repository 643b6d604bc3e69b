// The CPU back end: draws frame packets tile by tile, on all threads, a SIMD register at a time.
#pragma once

#include "frame/packet.h"

#include <sandtable/frame.h>
#include <sandtable/renderer.h>

typedef struct Cpu Cpu;

// `memory`, `jobs` and `assets` must outlive the back end.
sand_Status sand_cpu_create(sand_Simd widest, Memory *memory, const sand_Jobs *jobs, const Assets *assets,
                            Cpu **cpu);
void sand_cpu_destroy(Cpu *cpu);
const char *sand_cpu_name(const Cpu *cpu);

// Adds the times of its stages to `stats`. The target has been checked, and has the packet's size.
sand_Status sand_cpu_draw(Cpu *cpu, const FramePacket *packet, const sand_Pixels *target, sand_Stats *stats);
