// Finished assets to and from bytes, as docs/formats.md lays them out. Reading only copies and checks, and whatever
// it accepts is safe to draw. A failure changes nothing.
//
// An asset names those that it uses by *links*: a mesh has one for each of Mesh.materials, in that order, and a
// material one for each sand_MapKind, which is zero where it has no map. What a link means is up to the writer.
#pragma once

#include "assets/assets.h"
#include "assets/cooked/coder.h"
#include "assets/cooked/guid.h"

#include <sandtable/environment.h>

enum { COOKED_VERSION = 1, MAX_LINKS = UINT16_MAX };

typedef enum CookedKind {
    COOKED_TEXTURE,
    COOKED_MATERIAL,
    COOKED_MESH,
    COOKED_ENVIRONMENT_MAP,
    COOKED_HEIGHT_MAP,
    COOKED_RECIPE, // The cooker's note of what it made from a file.
    COOKED_STAMP,  // Its one link is the edition of an image file.
    COOKED_KIND_COUNT
} CookedKind;

// A texture that was made from an image file has these links, and any other has none. Every package that was cooked
// with the file has a stamp under the same GUID, so the topmost tells whether a patch has repainted it. The file's
// own texture is stored under its edition too.
enum { LINK_STAMP, LINK_EDITION, ORIGIN_LINKS };

// "texture", and so on.
const char *sand_cooked_kind_name(CookedKind kind);

// An asset whose header has been read. It points into the bytes.
typedef struct Cooked {
    CookedKind kind;
    uint32_t link_count;
    const sand_Guid *links;
    Bytes body;
} Cooked;

sand_Status sand_cooked_open(Bytes bytes, Cooked *cooked);

// These append to `blob`, which lies in assets->memory. A mesh brings its skeleton and its impostor.
// `origin` is null, or has ORIGIN_LINKS.
sand_Status sand_write_texture(const Assets *assets, const Texture *texture, const sand_Guid *origin, Blob *blob);
sand_Status sand_write_stamp(const Assets *assets, sand_Guid edition, Blob *blob);
sand_Status sand_write_material(const Assets *assets, uint32_t material, const sand_Guid links[SAND_MAP_COUNT],
                                Blob *blob);
sand_Status sand_write_mesh(const Assets *assets, uint32_t mesh, const sand_Guid *links, Blob *blob);
sand_Status sand_write_environment_map(const Assets *assets, uint32_t map, Blob *blob);

// `linked` has the index of a living texture or material for each link. For a zero link it is not read.
sand_Status sand_read_texture(Assets *assets, const Cooked *cooked, sand_Texture *texture);
sand_Status sand_read_material(Assets *assets, const Cooked *cooked, const uint32_t *linked,
                               sand_Material *material);
sand_Status sand_read_mesh(Assets *assets, const Cooked *cooked, const uint32_t *linked, sand_Mesh *mesh);
sand_Status sand_read_environment_map(Assets *assets, const Cooked *cooked, sand_EnvironmentMap *map);

// The picture of `edition`, with the colour space and sampling of `use`.
sand_Status sand_read_repainted_texture(Assets *assets, const Cooked *use, const Cooked *edition,
                                        sand_Texture *texture);

// Checks a cooked texture, and describes it without making it. Its pixels point into the bytes.
sand_Status sand_describe_cooked_texture(const Cooked *cooked, sand_TextureDesc *desc);
