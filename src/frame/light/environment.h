// Puts the world's environment in a packet.
#pragma once

#include "frame/packet.h"
#include "world/world.h"

#include <sandtable/frame.h>

// The ambient light and the background colour, which is all that the minimap's layer has.
void sand_describe_ambient(const World *world, const sand_Frame *frame, FramePacket *packet);

// Adds the skybox and distance fog.
void sand_describe_atmosphere(const World *world, const sand_Frame *frame, FramePacket *packet);

// Changes whenever what sand_describe_ambient() gives does.
uint64_t sand_ambient_digest(const World *world);
