/* Sandtable draws real-time strategy games, on the GPU or on the CPU alone. Start with base.h's rules.
 * Loading model files is a library of its own: see import.h. */
#ifndef SANDTABLE_SANDTABLE_H
#define SANDTABLE_SANDTABLE_H

#include "animation.h"
#include "assets.h"
#include "base.h"
#include "debug.h"
#include "effects.h"
#include "environment.h"
#include "fittings.h"
#include "frame.h"
#include "guides.h"
#include "labels.h"
#include "loader.h"
#include "look.h"
#include "marks.h"
#include "memories.h"
#include "minimap.h"
#include "overlay.h"
#include "packages.h"
#include "picking.h"
#include "platform.h"
#include "post.h"
#include "recording.h"
#include "renderer.h"
#include "sight.h"
#include "skeleton.h"
#include "sketch.h"
#include "strategy_camera.h"
#include "terrain.h"
#include "wind.h"
#include "world.h"
#include "zones.h"

#endif
