// A scene file's "wind".
#pragma once

#include "support/json.h"

JsonReader read_wind; // Into a sand_Wind.
