// The scene file's "volumes".
#pragma once

#include "support/json.h"
#include "support/list.h"

#include <sandtable/post.h>

typedef LIST(sand_PostVolume) Volumes;

JsonReader read_volumes; // Into Volumes.
