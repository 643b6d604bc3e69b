#include "assets/packages/package.h"

#include "base/system_reason.h"

// The best that any codec does: zstd's block of 128 KiB in 4 bytes.
enum { MAX_PACKING_RATIO = 1 << 15 };

FileStamp sand_file_stamp(const char *path) {
    SDL_PathInfo info;
    return SDL_GetPathInfo(path, &info) ? (FileStamp){info.size, info.modify_time, info.create_time}
                                        : (FileStamp){0};
}

sand_Status sand_read_at(SDL_IOStream *stream, uint64_t offset, size_t size, void *data) {
    VALID(size == 0 ||
              (SDL_SeekIO(stream, (Sint64)offset, SDL_IO_SEEK_SET) >= 0 && SDL_ReadIO(stream, data, size) == size),
          "it is cut short");
    return SAND_OK;
}

// Free the block even if this fails.
static sand_Status read_range(SDL_IOStream *stream, uint64_t offset, uint64_t size, void **block) {
    *block = SDL_malloc(SDL_max((size_t)size, 1));
    ENSURE(*block, SAND_ERROR_OUT_OF_MEMORY, "out of memory: cannot allocate %zu bytes", (size_t)size);
    return sand_read_at(stream, offset, (size_t)size, *block);
}

static bool lies_within(uint64_t offset, uint64_t size, uint64_t whole) {
    return offset <= whole && size <= whole - offset;
}

static sand_Status read_header(SDL_IOStream *stream, uint64_t file_size, OapHeader *header) {
    uint8_t bytes[OAP_HEADER_BYTES];
    Coder coder = {.input = {bytes, SDL_ReadIO(stream, bytes, sizeof bytes)}};
    sand_code_oap_header(&coder, header);
    TRY(coder.status);
    header->manifest_size = header->manifest_offset == 0 ? 0 : header->manifest_size;
    AT_MOST(header->count, SAND_MAX_PACKAGE_ENTRIES, "entries");
    AT_MOST(header->strings_size, MAX_OAP_STRING_BYTES, "bytes of names");
    AT_MOST(header->manifest_size, MAX_MANIFEST_BYTES, "bytes of manifest");
    VALID(header->index_size == (uint64_t)header->count * OAP_ENTRY_BYTES, "its index is not of %u entries",
          header->count);
    VALID(lies_within(header->index_offset, header->index_size, file_size) &&
              lies_within(header->strings_offset, header->strings_size, file_size) &&
              lies_within(header->manifest_offset, header->manifest_size, file_size),
          "it is cut short");
    return SAND_OK;
}

// Offsets are from the file's start. One that lies before the strings shows that its writer counted from those.
static uint64_t find_name_base(const Package *package, const OapHeader *header) {
    for (uint32_t i = 0; i < package->entry_count; i++) {
        if (package->entries[i].name_length > 0 && package->entries[i].name_offset < header->strings_offset) {
            return 0;
        }
    }
    return header->strings_offset;
}

static sand_Status check_entry(const OapEntry *entry, const OapHeader *header, uint64_t file_size) {
    VALID(lies_within(entry->name_offset, entry->name_length, header->strings_size), "its name is not in the file");
    VALID(entry->link_count == 0 ||
              lies_within(entry->links_offset, entry->link_count * sizeof(sand_Guid), file_size),
          "its dependencies are not in the file");
    VALID(lies_within(entry->offset, entry->stored_size, file_size), "its bytes are not in the file");
    return SAND_OK;
}

static sand_Status parse_index(Bytes index, const OapHeader *header, uint64_t file_size, Package *package) {
    package->entries = SDL_calloc(header->count, sizeof *package->entries);
    ENSURE(package->entries, SAND_ERROR_OUT_OF_MEMORY, "out of memory for %u entries", header->count);
    package->entry_count = header->count;
    Coder coder = {.input = index};
    for (uint32_t i = 0; i < header->count; i++) {
        sand_code_oap_entry(&coder, &package->entries[i]);
    }
    const uint64_t name_base = find_name_base(package, header);
    uint64_t name_bytes = 0; // Names may overlap, and whoever lists them copies each.
    for (uint32_t i = 0; i < header->count; i++) {
        OapEntry *entry = &package->entries[i];
        entry->name_offset = entry->name_length > 0 ? (uint32_t)(entry->name_offset - name_base) : 0;
        TRY_IN(check_entry(entry, header, file_size), "entry %u", i);
        name_bytes += entry->name_length;
    }
    AT_MOST(name_bytes, MAX_OAP_STRING_BYTES, "bytes of names");
    SDL_qsort(package->entries, header->count, sizeof *package->entries, sand_compare_guids);
    for (uint32_t i = 1; i < header->count; i++) {
        VALID(!guid_equal(package->entries[i].guid, package->entries[i - 1].guid), "two entries have the GUID %s",
              sand_guid_text(package->entries[i].guid).text);
    }
    return SAND_OK;
}

sand_Status sand_package_open_stream(SDL_IOStream *stream, Package *package) {
    const uint64_t file_size = (uint64_t)SDL_max(SDL_GetIOSize(stream), 0);
    OapHeader header = {0};
    TRY(read_header(stream, file_size, &header));
    void *index = NULL;
    void *manifest = NULL;
    void *strings = NULL;
    Coder steps = {0};
    ATTEMPT(&steps, read_range(stream, header.index_offset, header.index_size, &index));
    ATTEMPT(&steps, parse_index((Bytes){index, (size_t)header.index_size}, &header, file_size, package));
    ATTEMPT(&steps, read_range(stream, header.strings_offset, header.strings_size, &strings));
    ATTEMPT(&steps, read_range(stream, header.manifest_offset, header.manifest_size, &manifest));
    ATTEMPT(&steps, sand_manifest_parse((Bytes){manifest, header.manifest_size}, &package->manifest));
    package->strings = strings;
    SDL_free(index);
    SDL_free(manifest);
    return steps.status;
}

static sand_Status open_file(const char *path, SDL_IOStream **stream) {
    SDL_PathInfo info;
    ENSURE(SDL_GetPathInfo(path, &info), SAND_ERROR_IO, "cannot open it (%s)", sand_system_reason());
    ENSURE(info.type == SDL_PATHTYPE_FILE, SAND_ERROR_IO, "it is not a regular file");
    *stream = SDL_IOFromFile(path, "rb");
    ENSURE(*stream, SAND_ERROR_IO, "cannot open it (%s)", sand_system_reason());
    return SAND_OK;
}

sand_Status sand_package_open(const char *path, Package *package) {
    SDL_IOStream *stream;
    *package = (Package){.stamp = sand_file_stamp(path)};
    TRY_IN(open_file(path, &stream), "%s", path);
    package->path = SDL_strdup(path);
    const sand_Status status = package->path ? sand_package_open_stream(stream, package) : SAND_ERROR_OUT_OF_MEMORY;
    SDL_CloseIO(stream);
    if (status != SAND_OK) {
        sand_package_free(package);
    }
    TRY_IN(status, "%s", path);
    return SAND_OK;
}

void sand_package_free(Package *package) {
    sand_manifest_free(&package->manifest);
    SDL_free(package->path);
    SDL_free(package->entries);
    SDL_free(package->strings);
    *package = (Package){0};
}

const OapEntry *sand_package_find(const Package *package, sand_Guid guid) {
    return package->entry_count == 0
               ? NULL
               : SDL_bsearch(&guid, package->entries, package->entry_count, sizeof(OapEntry), sand_compare_guids);
}

// Free both blocks even if this fails.
static sand_Status read_entry(SDL_IOStream *stream, const OapEntry *entry, void **plain, void **stored) {
    SUPPORTED(entry->cipher == 0, "it is encrypted (cipher %u), which Sandtable does not read", entry->cipher);
    AT_MOST(SDL_max(entry->size, entry->stored_size), SAND_MAX_ASSET_BYTES, "bytes");
    VALID(entry->size / MAX_PACKING_RATIO <= entry->stored_size, "its stored bytes are too few for its size");
    TRY(read_range(stream, entry->offset, entry->stored_size, stored));
    *plain = SDL_malloc((size_t)entry->size);
    ENSURE(*plain, SAND_ERROR_OUT_OF_MEMORY, "out of memory: cannot allocate %zu bytes", (size_t)entry->size);
    return sand_oap_unpack(entry, (Bytes){*stored, (size_t)entry->stored_size}, *plain);
}

sand_Status sand_package_read_stream(SDL_IOStream *stream, const OapEntry *entry, void **plain) {
    void *unpacked = NULL;
    void *stored = NULL;
    const sand_Status status = read_entry(stream, entry, &unpacked, &stored);
    SDL_free(stored);
    if (status != SAND_OK) {
        SDL_free(unpacked);
        return status;
    }
    *plain = unpacked;
    return SAND_OK;
}

sand_Status sand_package_read(const Package *package, const OapEntry *entry, void **plain) {
    SDL_IOStream *stream;
    TRY_IN(open_file(package->path, &stream), "%s", package->path);
    const sand_Status status = sand_package_read_stream(stream, entry, plain);
    SDL_CloseIO(stream);
    const sand_GuidText guid = sand_guid_text(entry->guid);
    const Bytes name = entry->name_length > 0 ? sand_entry_name(package, entry)
                                              : (Bytes){(const uint8_t *)guid.text, strlen(guid.text)};
    TRY_IN(status, "%s: %.*s", package->path, (int)SDL_min(name.size, 300), (const char *)name.data);
    return SAND_OK;
}
