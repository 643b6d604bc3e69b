// The byte source over stacked packages.
#include "assets/packages/package.h"
#include "base/digest.h"
#include "base/folders.h"

// An entry, and the package that it is in.
typedef struct Holding {
    const OapEntry *entry;
    const Package *package;
} Holding;

typedef ARRAY(Holding) Holdings;

// The packages as they were at one moment.
typedef struct Pile {
    ARRAY(Package) packages; // Lowest first.
    Holdings by_guid;        // Sorted, with only the topmost of each.
    Holdings by_name;        // Likewise.
} Pile;

typedef struct Stack {
    Memory memory;
    Names paths; // The host's.
    Pile pile;
    bool changed; // Since the last refresh.
} Stack;

typedef int Comparison(const void *first, const void *second);

static int compare_guids(const void *first, const void *second) {
    return sand_compare_guids(((const Holding *)first)->entry, ((const Holding *)second)->entry);
}

static int compare_texts(Bytes a, Bytes b) {
    for (size_t i = 0; i < a.size && i < b.size; i++) {
        const int order = (a.data[i] == '\\' ? '/' : a.data[i]) - (b.data[i] == '\\' ? '/' : b.data[i]);
        if (order != 0) {
            return order;
        }
    }
    return (a.size > b.size) - (a.size < b.size);
}

static Bytes name_of(const Holding *holding) {
    return sand_entry_name(holding->package, holding->entry);
}

static int compare_names(const void *first, const void *second) {
    return compare_texts(name_of(first), name_of(second));
}

static int compare_with_name(const void *name, const void *holding) {
    return compare_texts(*(const Bytes *)name, name_of(holding));
}

static void keep_topmost(Holdings *holdings, Comparison *compare) {
    Holding *items = holdings->items;
    size_t kept = 0;
    SDL_qsort(items, holdings->count, sizeof *items, compare);
    for (size_t i = 0; i < holdings->count; i++) {
        if (kept == 0 || compare(&items[i], &items[kept - 1]) != 0) {
            items[kept++] = items[i];
        } else if (items[i].package > items[kept - 1].package) {
            items[kept - 1] = items[i];
        }
    }
    holdings->count = kept;
}

static sand_Status index_pile(Pile *pile, Memory *memory) {
    TRY(ARRAY_RESERVE(memory, &pile->by_guid, 1));
    TRY(ARRAY_RESERVE(memory, &pile->by_name, 1));
    for (size_t i = 0; i < pile->packages.count; i++) {
        const Package *package = &pile->packages.items[i];
        for (const OapEntry *entry = package->entries; entry < package->entries + package->entry_count; entry++) {
            TRY(ARRAY_PUSH(memory, &pile->by_guid, (Holding){entry, package}));
            if (entry->name_length > 0) {
                TRY(ARRAY_PUSH(memory, &pile->by_name, (Holding){entry, package}));
            }
        }
    }
    keep_topmost(&pile->by_guid, compare_guids);
    keep_topmost(&pile->by_name, compare_names);
    return SAND_OK;
}

static sand_Status check_requirements(const Pile *pile, const Package *package) {
    for (uint32_t i = 0; i < package->manifest.required_count; i++) {
        const char *name = package->manifest.required[i];
        const Package *below = pile->packages.items;
        while (below < package && strcmp(below->manifest.name, name) != 0) {
            below++;
        }
        VALID(below < package, "%s: it requires a package named \"%.200s\" before it", package->path, name);
    }
    return SAND_OK;
}

static sand_Status open_pile(Pile *pile, Memory *memory, const Names *files) {
    TRY(ARRAY_RESIZE_ZEROED(memory, &pile->packages, files->count));
    for (size_t i = 0; i < files->count; i++) {
        TRY(sand_package_open(files->items[i], &pile->packages.items[i]));
        TRY(check_requirements(pile, &pile->packages.items[i]));
    }
    return index_pile(pile, memory);
}

static void free_pile(Pile *pile, Memory *memory) {
    for (size_t i = 0; i < pile->packages.count; i++) {
        sand_package_free(&pile->packages.items[i]);
    }
    ARRAY_FREE(memory, &pile->packages);
    ARRAY_FREE(memory, &pile->by_guid);
    ARRAY_FREE(memory, &pile->by_name);
}

static sand_Status list_packages(Memory *memory, const char *path, Names *files) {
    if (!sand_is_folder(path)) {
        return sand_names_add(files, memory, "%s", path);
    }
    Names names = {0};
    sand_Status status = sand_list_folder(path, memory, &names);
    for (size_t i = 0; i < names.count && status == SAND_OK; i++) {
        if (names.items[i][0] != '.' && sand_has_extension(names.items[i], ".oap")) {
            status = sand_names_add(files, memory, "%s/%s", path, names.items[i]);
        }
    }
    sand_names_free(&names, memory);
    return status;
}

static bool is_current(const Pile *pile, const Names *files) {
    bool current = pile->by_guid.items && pile->packages.count == files->count;
    for (size_t i = 0; i < files->count && current; i++) {
        const Package *package = &pile->packages.items[i];
        current = strcmp(package->path, files->items[i]) == 0 &&
                  stamps_equal(package->stamp, sand_file_stamp(package->path));
    }
    return current;
}

// A failure keeps the old pile, so a package that is being copied is taken once it is whole.
static sand_Status update(Stack *stack) {
    Names files = {0};
    sand_Status status = SAND_OK;
    for (size_t i = 0; i < stack->paths.count && status == SAND_OK; i++) {
        status = list_packages(&stack->memory, stack->paths.items[i], &files);
    }
    if (status == SAND_OK && !is_current(&stack->pile, &files)) {
        Pile pile = {0};
        status = open_pile(&pile, &stack->memory, &files);
        if (status == SAND_OK) {
            stack->changed = stack->pile.by_guid.items;
            SWAP(pile, stack->pile);
        }
        free_pile(&pile, &stack->memory);
    }
    sand_names_free(&files, &stack->memory);
    return status;
}

static const Holding *find_name(const Stack *stack, Bytes name) {
    const Holdings *all = &stack->pile.by_name;
    return SDL_bsearch(&name, all->items, all->count, sizeof(Holding), compare_with_name);
}

// An asset also gives way to a higher one of its name, whose author need not have known its GUID.
static const Holding *find_guid(const Stack *stack, sand_Guid guid) {
    const Holdings *all = &stack->pile.by_guid;
    const Holding *found = SDL_bsearch(&(Holding){&(OapEntry){.guid = guid}, NULL}, all->items, all->count,
                                       sizeof(Holding), compare_guids);
    const Holding *namesake = found ? find_name(stack, name_of(found)) : NULL;
    return namesake && namesake->package > found->package ? namesake : found;
}

static sand_Status read_asset(void *user, sand_Guid guid, void **data, size_t *size) {
    const Holding *found = find_guid(user, guid);
    if (found && !stamps_equal(found->package->stamp, sand_file_stamp(found->package->path))) {
        update(user);
        found = find_guid(user, guid);
    }
    const sand_GuidText text = sand_guid_text(guid);
    ENSURE(found, SAND_ERROR_IO, "no package has %s", text.text);
    ENSURE(!is_tombstone(found->entry), SAND_ERROR_IO, "%s has removed it", found->package->path);
    *size = (size_t)found->entry->size;
    return sand_package_read(found->package, found->entry, data);
}

static bool find_asset(void *user, const char *name, sand_Guid *guid) {
    char *straight = SDL_strdup(name);
    if (!straight) {
        return false;
    }
    sand_straighten_path(straight);
    const Holding *found = find_name(user, (Bytes){(const uint8_t *)straight, strlen(straight)});
    SDL_free(straight);
    if (found) {
        *guid = found->entry->guid;
    }
    return found;
}

static bool refresh(void *user) {
    Stack *stack = user;
    update(stack);
    const bool changed = stack->changed;
    stack->changed = false;
    return changed;
}

static uint64_t asset_version(void *user, sand_Guid guid) {
    const Holding *found = find_guid(user, guid);
    return found && !is_tombstone(found->entry) ? sand_digest(found->entry->size << 32, found->entry->crc) : 0;
}

static sand_Status start(Stack *stack, const char *const *paths, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(paths[i] && paths[i][0], "sand_open_packages: path %u is null or empty", i);
        TRY(sand_names_add(&stack->paths, &stack->memory, "%s", paths[i]));
    }
    return update(stack);
}

sand_Status sand_open_packages(const char *const *paths, uint32_t count, sand_ByteSource *source) {
    REQUIRE((paths || count == 0) && source, "sand_open_packages: an argument is null");
    Stack *stack = SDL_calloc(1, sizeof *stack);
    ENSURE(stack, SAND_ERROR_OUT_OF_MEMORY, "sand_open_packages: out of memory");
    stack->memory.allocator = sand_sdl_allocator();
    sand_ByteSource opened = {read_asset, find_asset, refresh, asset_version, stack};
    const sand_Status status = start(stack, paths, count);
    if (status == SAND_OK) {
        *source = opened;
    } else {
        sand_close_packages(&opened);
    }
    return status;
}

void sand_close_packages(sand_ByteSource *source) {
    if (source && source->read == read_asset) {
        Stack *stack = source->user;
        free_pile(&stack->pile, &stack->memory);
        sand_names_free(&stack->paths, &stack->memory);
        SDL_free(stack);
        *source = (sand_ByteSource){0};
    }
}
