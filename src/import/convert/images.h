// The images of a converted model, and the ones that are made from two of them where glTF packs channels.
#pragma once

#include "import/convert/writer.h"

// The image for a texture's path, which is embedded or is a file. ABSENT, with a note, if it is missing or of a
// kind that is not read.
sand_Status sand_write_image(Writer *writer, const char *path, uint32_t *image);

// Either image of a pair may be ABSENT, which counts as white.
sand_Status sand_pack_opacity(Writer *writer, uint32_t color, uint32_t opacity, uint32_t *image);
sand_Status sand_pack_metal_and_roughness(Writer *writer, uint32_t metal, uint32_t roughness, uint32_t *image);

// Exporters put normal maps and height maps alike in the bump slot.
sand_Status sand_is_normal_map(Writer *writer, uint32_t image, bool *result);
