#pragma once

#include "support/files.h"

// Writes a GLB with what the samples lack: a mirroring matrix above the joints, a skin whose bind pose is not its
// rest pose and that has morphs too, cubic weights, a joint that carries a rigid mesh, and one that grows from
// nothing.
Path write_awkward_model(void);
