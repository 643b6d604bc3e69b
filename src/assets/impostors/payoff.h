// Whether an impostor would be quicker to draw than a mesh's own levels.
#pragma once

#include "assets/assets.h"

// False if the mesh should have none. Otherwise it sets `cheap_from` and `last_level`.
bool sand_impostor_pays(const Assets *assets, const Mesh *mesh, sand_ImpostorMode mode, Impostor *impostor);
