// Reading a sand_Look from JSON, as docs/scene-file.md describes it.
#pragma once

#include "support/json.h"

JsonReader read_look; // Into a sand_Look, which keeps what the JSON leaves out.
