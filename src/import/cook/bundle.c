#include "import/cook/bundle.h"

#include "base/digest.h"

#include <zstd.h>

#define RECIPE_SUFFIX "#recipe"

enum {
    ZSTD_LEVEL = 6, // Its window is within the format's 8 MiB.
    MAX_RECIPE_BYTES = 1 << 24,
    MAX_SHARING = 8 // Entries may share bytes, but a bundle is never this many times its package.
};

void sand_bundle_init(Bundle *bundle) {
    *bundle = (Bundle){.memory.allocator = sand_sdl_allocator(), .arena.memory = &bundle->memory};
}

void sand_bundle_free(Bundle *bundle) {
    ARRAY_FREE(&bundle->memory, &bundle->items);
    ARRAY_FREE(&bundle->memory, &bundle->recipe.inputs);
    sand_arena_free(&bundle->arena);
}

static sand_Status keep(Bundle *bundle, const void *data, size_t size, const uint8_t **kept) {
    uint8_t *copy;
    TRY(ARENA_NEW(&bundle->arena, copy, size));
    *kept = memcpy(copy, data, size);
    return SAND_OK;
}

static sand_Status pack(Bundle *bundle, Bytes plain, Item *item) {
    const size_t room = ZSTD_compressBound(plain.size);
    void *packed = SDL_malloc(room);
    const size_t size = packed ? ZSTD_compress(packed, room, plain.data, plain.size, ZSTD_LEVEL) : 0;
    const bool pays = size < plain.size;
    item->entry.codec = pays ? OAP_ZSTD : OAP_STORED;
    item->entry.stored_size = pays ? size : plain.size;
    item->entry.size = plain.size;
    item->entry.crc = sand_crc(plain.data, plain.size);
    const bool is_packed = packed && !ZSTD_isError(size);
    const sand_Status status =
        is_packed ? keep(bundle, pays ? packed : plain.data, item->entry.stored_size, &item->stored) : SAND_OK;
    SDL_free(packed);
    ENSURE(is_packed, SAND_ERROR_OUT_OF_MEMORY, "out of memory: cannot pack it");
    return status;
}

static sand_Status describe(Bundle *bundle, Bytes bytes, Item *item) {
    static const uint8_t types[COOKED_KIND_COUNT] = {
        [COOKED_TEXTURE] = OAP_IMAGE,         [COOKED_MATERIAL] = OAP_MATERIAL, [COOKED_MESH] = OAP_MODEL,
        [COOKED_ENVIRONMENT_MAP] = OAP_IMAGE, [COOKED_HEIGHT_MAP] = OAP_IMAGE,  [COOKED_STAMP] = OAP_IMAGE};
    Cooked cooked;
    sand_Guid *links;
    TRY(sand_cooked_open(bytes, &cooked));
    TRY(ARENA_NEW(&bundle->arena, links, cooked.link_count));
    for (uint32_t i = 0; i < cooked.link_count; i++) {
        if (!guid_is_none(cooked.links[i])) {
            links[item->entry.link_count++] = cooked.links[i];
        }
    }
    item->links = (const uint8_t *)links;
    item->entry.type = types[cooked.kind];
    return SAND_OK;
}

static sand_Status add(Bundle *bundle, Item item, Bytes cooked) {
    AT_MOST(cooked.size, SAND_MAX_ASSET_BYTES, "bytes in one asset");
    if (cooked.size == 0) {
        item.entry.flags = OAP_TOMBSTONE;
    } else {
        TRY(describe(bundle, cooked, &item));
        TRY(pack(bundle, cooked, &item));
    }
    return ARRAY_PUSH(&bundle->memory, &bundle->items, item);
}

sand_Status sand_bundle_add(Bundle *bundle, const SourceFile *source, const char *suffix, Bytes cooked) {
    const size_t length = strlen(source->name) + strlen(suffix);
    AT_MOST(length, UINT16_MAX, "bytes in a name");
    char *name;
    TRY(ARENA_NEW(&bundle->arena, name, length + 1));
    SDL_snprintf(name, length + 1, "%s%s", source->name, suffix);
    const sand_Guid guid = suffix[0] ? sand_guid_of_part(source->sidecar.guid, suffix) : source->sidecar.guid;
    return add(bundle, (Item){{guid, .name_length = (uint16_t)length}, .name = (const uint8_t *)name}, cooked);
}

sand_Status sand_bundle_add_nameless(Bundle *bundle, sand_Guid guid, Bytes cooked) {
    return sand_bundle_has(bundle, guid) ? SAND_OK : add(bundle, (Item){.entry.guid = guid}, cooked);
}

bool sand_bundle_has(const Bundle *bundle, sand_Guid guid) {
    for (size_t i = 0; i < bundle->items.count; i++) {
        if (guid_equal(bundle->items.items[i].entry.guid, guid)) {
            return true;
        }
    }
    return false;
}

sand_Status sand_bundle_add_input(Bundle *bundle, const char *folder, const char *path) {
    Input input = sand_survey_input(path);
    input.outside = strncmp(path, folder, strlen(folder)) != 0 || path[strlen(folder)] != '/';
    const char *kept = input.outside ? path : path + strlen(folder);
    input.path.size = strlen(kept);
    TRY(keep(bundle, kept, input.path.size, &input.path.data));
    return ARRAY_PUSH(&bundle->memory, &bundle->recipe.inputs, input);
}

static uint64_t digest_settings(const SourceFile *source) {
    const uint64_t options = sand_digest(sand_sidecar_digest(&source->sidecar), COOKED_VERSION);
    return sand_digest_text(sand_digest_text(options, source->name), SANDTABLE_VERSION);
}

static uint64_t digest_item(uint64_t digest, const Item *item) {
    const OapEntry *entry = &item->entry;
    const uint64_t fields[] = {entry->size, entry->crc, entry->codec, entry->type, entry->cipher, entry->flags};
    digest = sand_digest_bytes(digest, fields, sizeof fields);
    digest = sand_digest_bytes(digest, item->name, entry->name_length);
    digest = sand_digest_bytes(digest, item->links, entry->link_count * sizeof(sand_Guid));
    return sand_digest_bytes(digest, item->stored, (size_t)entry->stored_size);
}

static uint64_t digest_items(const Bundle *bundle) {
    uint64_t digest = 0;
    for (size_t i = 0; i < bundle->items.count; i++) {
        digest = digest_item(digest, &bundle->items.items[i]);
    }
    return digest;
}

static sand_Status add_recipe(Bundle *bundle, const SourceFile *source) {
    sand_Guid *products;
    AT_MOST(bundle->items.count, MAX_LINKS, "materials and textures");
    TRY(ARENA_NEW(&bundle->arena, products, bundle->items.count));
    for (size_t i = 0; i < bundle->items.count; i++) {
        products[i] = bundle->items.items[i].entry.guid;
    }
    Blob blob = {0};
    sand_Status status = sand_write_recipe(&bundle->memory, &bundle->recipe, products, bundle->items.count, &blob);
    status = status == SAND_OK ? sand_bundle_add(bundle, source, RECIPE_SUFFIX, blob_bytes(&blob)) : status;
    ARRAY_FREE(&bundle->memory, &blob);
    return status;
}

sand_Status sand_bundle_seal(Bundle *bundle, const SourceFile *source) {
    bundle->recipe.settings = digest_settings(source);
    bundle->recipe.products = digest_items(bundle);
    return add_recipe(bundle, source);
}

bool sand_bundle_is_fresh(const Bundle *bundle, const SourceFile *source, const char *folder) {
    return bundle->recipe.settings == digest_settings(source) && sand_inputs_unchanged(&bundle->recipe, folder);
}

static sand_Status load_range(Bundle *bundle, SDL_IOStream *stream, uint64_t offset, uint64_t size,
                              const uint8_t **loaded) {
    uint8_t *data;
    TRY(ARENA_NEW(&bundle->arena, data, (size_t)size));
    *loaded = data;
    return sand_read_at(stream, offset, (size_t)size, data);
}

static sand_Status load_item(Bundle *bundle, const Package *package, SDL_IOStream *stream, sand_Guid guid) {
    const OapEntry *entry = sand_package_find(package, guid);
    VALID(entry, "an entry is missing");
    VALID(bundle->memory.bytes <= MAX_SHARING * package->stamp.size + MAX_RECIPE_BYTES, "its entries overlap");
    Item item = {.entry = *entry};
    TRY(keep(bundle, sand_entry_name(package, entry).data, entry->name_length, &item.name));
    TRY(load_range(bundle, stream, entry->links_offset, entry->link_count * sizeof(sand_Guid), &item.links));
    TRY(load_range(bundle, stream, entry->offset, entry->stored_size, &item.stored));
    return ARRAY_PUSH(&bundle->memory, &bundle->items, item);
}

static sand_Status load_items(Bundle *bundle, const Package *package, SDL_IOStream *stream, Bytes recipe) {
    Cooked cooked;
    TRY(keep(bundle, recipe.data, recipe.size, &recipe.data));
    TRY(sand_cooked_open(recipe, &cooked));
    TRY(sand_read_recipe(&bundle->memory, &cooked, &bundle->recipe));
    for (uint32_t i = 0; i < cooked.link_count; i++) {
        TRY(load_item(bundle, package, stream, cooked.links[i]));
    }
    VALID(digest_items(bundle) == bundle->recipe.products, "its entries are damaged");
    return SAND_OK;
}

// No digest covers the recipe's own entry, so it is made again and compared.
static sand_Status load_recipe(Bundle *bundle, const Package *package, SDL_IOStream *stream,
                               const SourceFile *source) {
    TRY(add_recipe(bundle, source));
    TRY(load_item(bundle, package, stream, bundle->items.items[bundle->items.count - 1].entry.guid));
    const Item *stored = &bundle->items.items[--bundle->items.count];
    VALID(digest_item(0, stored) == digest_item(0, stored - 1), "its recipe is damaged");
    return SAND_OK;
}

sand_Status sand_bundle_load(Bundle *bundle, const Package *package, const SourceFile *source) {
    const OapEntry *entry = sand_package_find(package, sand_guid_of_part(source->sidecar.guid, RECIPE_SUFFIX));
    VALID(entry && entry->size <= MAX_RECIPE_BYTES, "it has no recipe");
    SDL_IOStream *stream = SDL_IOFromFile(package->path, "rb");
    ENSURE(stream, SAND_ERROR_IO, "cannot open it");
    void *recipe = NULL;
    Coder steps = {0};
    ATTEMPT(&steps, sand_package_read_stream(stream, entry, &recipe));
    ATTEMPT(&steps, load_items(bundle, package, stream, (Bytes){recipe, (size_t)entry->size}));
    ATTEMPT(&steps, load_recipe(bundle, package, stream, source));
    SDL_free(recipe);
    SDL_CloseIO(stream);
    return steps.status;
}
