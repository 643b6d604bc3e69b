// What textures, materials and meshes share among themselves: references, and naming the asset in an error.
#pragma once

#include "assets/assets.h"

// Takes a texture that has been laid out, and allocates its pixels for the caller to fill.
sand_Status sand_texture_admit(Assets *assets, Texture texture, sand_Texture *handle);

// Takes a checked material, and refers to its textures. Of its record, it fills in what follows from those and from
// the alpha mode.
sand_Status sand_material_admit(Assets *assets, Material material, const MaterialRecord *record,
                                sand_Material *handle);
MapTransform sand_map_transform(const sand_Map *map);

// Brings a material's record up to date with its textures' sizes and formats.
void sand_material_fit_maps(Assets *assets, uint32_t index);

// Each drops one reference, and frees the item with the last.
void sand_texture_release(Assets *assets, uint32_t index);
void sand_material_release(Assets *assets, uint32_t index);

// Passes `status` on. If it is a failure, the asset's kind and name, which may be null, go before its message.
sand_Status sand_blame_asset(sand_Status status, const char *kind, const char *name);

// Fails unless the handle is live.
sand_Status sand_check_handle(const Handles *handles, const char *kind, uint32_t index, uint32_t generation);
#define CHECK_HANDLE(handles, kind, handle) sand_check_handle(handles, kind, (handle).index, (handle).generation)
