#include "import/cook/writer.h"

#include <stdlib.h>

static sand_Status put(Writer *writer, const void *data, size_t size) {
    writer->size += size;
    return size == 0 || SDL_WriteIO(writer->file.stream, data, size) == size ? SAND_OK
                                                                             : sand_blame_write(&writer->file);
}

static sand_Status append(Writer *writer, Blob *blob, const uint8_t *data, size_t size) {
    Coder coder = {&writer->memory, .output = blob};
    sand_code_span(&coder, &data, size);
    return coder.status;
}

sand_Status sand_writer_begin(Writer *writer, const char *path) {
    *writer = (Writer){.memory.allocator = sand_sdl_allocator()};
    TRY(sand_begin_replacement(path, &writer->file));
    writer->guids = SDL_CreateProperties();
    writer->offsets = SDL_CreateProperties();
    const sand_Status status = put(writer, (uint8_t[OAP_HEADER_BYTES]){0}, OAP_HEADER_BYTES);
    return status == SAND_OK ? SAND_OK : sand_writer_end(writer, NULL, status);
}

static sand_Status place_bytes(Writer *writer, const Item *item, uint64_t *offset) {
    const size_t size = (size_t)item->entry.stored_size;
    const sand_GuidText key = sand_guid_text(sand_guid_of(item->stored, size));
    *offset = (uint64_t)SDL_GetNumberProperty(writer->offsets, key.text, 0);
    if (*offset != 0) {
        return SAND_OK;
    }
    *offset = writer->size;
    ENSURE(SDL_SetNumberProperty(writer->offsets, key.text, (Sint64)*offset), SAND_ERROR_OUT_OF_MEMORY,
           "out of memory for an entry");
    return put(writer, item->stored, size);
}

// Until the end, names and links are placed from the start of their own tables.
static sand_Status add_item(Writer *writer, const Item *item) {
    OapEntry entry = item->entry;
    const sand_GuidText key = sand_guid_text(entry.guid);
    if (SDL_HasProperty(writer->guids, key.text)) {
        return SAND_OK;
    }
    ENSURE(SDL_SetBooleanProperty(writer->guids, key.text, true), SAND_ERROR_OUT_OF_MEMORY,
           "out of memory for an entry");
    entry.offset = 0;
    entry.name_offset = (uint32_t)writer->strings.count;
    entry.links_offset = writer->links.count;
    TRY(is_tombstone(&entry) ? SAND_OK : place_bytes(writer, item, &entry.offset));
    TRY(append(writer, &writer->strings, item->name, entry.name_length));
    TRY(append(writer, &writer->links, item->links, entry.link_count * sizeof(sand_Guid)));
    return ARRAY_PUSH(&writer->memory, &writer->entries, entry);
}

// The format has 32 bits for the place of a name, and the names follow the entries' bytes.
static sand_Status check_limits(const Writer *writer) {
    AT_MOST(writer->entries.count, SAND_MAX_PACKAGE_ENTRIES, "entries");
    AT_MOST(writer->strings.count, MAX_OAP_STRING_BYTES, "bytes of names");
    AT_MOST(writer->size + writer->links.count + writer->strings.count, UINT32_MAX, "bytes in one package");
    return SAND_OK;
}

sand_Status sand_writer_add(Writer *writer, const Bundle *bundle) {
    for (size_t i = 0; i < bundle->items.count; i++) {
        TRY(add_item(writer, &bundle->items.items[i]));
    }
    TRY_IN(check_limits(writer), "%s", writer->file.path);
    return SAND_OK;
}

static sand_Status put_manifest(Writer *writer, const json_t *manifest, OapHeader *header) {
    char *text = json_dumps(manifest, JSON_COMPACT | JSON_SORT_KEYS);
    ENSURE(text, SAND_ERROR_OUT_OF_MEMORY, "out of memory for a manifest");
    header->flags |= OAP_HAS_MANIFEST;
    header->manifest_offset = writer->size;
    header->manifest_size = (uint32_t)strlen(text);
    const sand_Status status = put(writer, text, header->manifest_size);
    free(text);
    AT_MOST(header->manifest_size, MAX_MANIFEST_BYTES, "bytes of manifest");
    return status;
}

static sand_Status put_index(Writer *writer, uint64_t links_offset, OapHeader *header, Blob *blob) {
    Coder coder = {&writer->memory, .output = blob};
    SDL_qsort(writer->entries.items, writer->entries.count, sizeof(OapEntry), sand_compare_guids);
    for (size_t i = 0; i < writer->entries.count; i++) {
        OapEntry entry = writer->entries.items[i];
        entry.name_offset += (uint32_t)header->strings_offset;
        entry.links_offset = entry.link_count > 0 ? links_offset + entry.links_offset : 0;
        header->flags |= is_tombstone(&entry) ? OAP_HAS_TOMBSTONES : 0;
        sand_code_oap_entry(&coder, &entry);
    }
    TRY(coder.status);
    header->index_offset = writer->size;
    header->index_size = blob->count;
    return put(writer, blob->items, blob->count);
}

static sand_Status finish(Writer *writer, const json_t *manifest, Blob *blob) {
    const uint64_t links_offset = writer->size;
    OapHeader header = {OAP_MAJOR,
                        OAP_MINOR,
                        OAP_SORTED,
                        (uint32_t)writer->entries.count,
                        .strings_offset = links_offset + writer->links.count,
                        .strings_size = writer->strings.count};
    TRY(put(writer, writer->links.items, writer->links.count));
    TRY(put(writer, writer->strings.items, writer->strings.count));
    TRY(manifest ? put_manifest(writer, manifest, &header) : SAND_OK);
    TRY(put_index(writer, links_offset, &header, blob));
    blob->count = 0;
    Coder coder = {&writer->memory, .output = blob};
    sand_code_oap_header(&coder, &header);
    TRY(coder.status);
    TRY(SDL_SeekIO(writer->file.stream, 0, SDL_IO_SEEK_SET) == 0 ? SAND_OK : sand_blame_write(&writer->file));
    TRY(put(writer, blob->items, blob->count));
    return !manifest || SDL_FlushIO(writer->file.stream) ? SAND_OK : sand_blame_write(&writer->file);
}

sand_Status sand_writer_end(Writer *writer, const json_t *manifest, sand_Status status) {
    Blob blob = {0};
    status = sand_end_replacement(&writer->file, status == SAND_OK ? finish(writer, manifest, &blob) : status);
    ARRAY_FREE(&writer->memory, &blob);
    ARRAY_FREE(&writer->memory, &writer->entries);
    ARRAY_FREE(&writer->memory, &writer->links);
    ARRAY_FREE(&writer->memory, &writer->strings);
    SDL_DestroyProperties(writer->guids);
    SDL_DestroyProperties(writer->offsets);
    return status;
}
