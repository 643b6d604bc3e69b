// What info says of a package.
#include "commands/info.h"

#include <sandtable/packages.h>

#include "support/list.h"
#include <SDL3/SDL_stdinc.h>

static int compare_entries(const void *first, const void *second) {
    const sand_PackageEntry *a = first;
    const sand_PackageEntry *b = second;
    const int order = !a->name[0] != !b->name[0] ? !a->name[0] - !b->name[0] : SDL_strcmp(a->name, b->name);
    return order != 0 ? order : SDL_memcmp(&a->guid, &b->guid, sizeof a->guid);
}

static bool is_bookkeeping(const sand_PackageEntry *entry) {
    return SDL_strcmp(entry->kind, "recipe") == 0 || SDL_strcmp(entry->kind, "stamp") == 0;
}

static json_t *count_kinds(const sand_PackageInfo *info) {
    json_t *counts = json_object();
    for (const sand_PackageEntry *entry = info->entries; entry < info->entries + info->entry_count; entry++) {
        json_object_set_new(counts, entry->kind,
                            json_integer(json_integer_value(json_object_get(counts, entry->kind)) + 1));
    }
    return counts;
}

static json_t *list_entries(const sand_PackageInfo *info) {
    sand_PackageEntry *sorted = allocate(info->entry_count, sizeof *sorted);
    SDL_memcpy(sorted, info->entries, info->entry_count * sizeof *sorted);
    SDL_qsort(sorted, info->entry_count, sizeof *sorted, compare_entries);
    json_t *entries = json_array();
    for (const sand_PackageEntry *entry = sorted; entry < sorted + info->entry_count; entry++) {
        if (is_bookkeeping(entry)) {
            continue;
        }
        json_array_append_new(entries,
                              json_pack("{sosssssIsI}", "name", info_text(entry->name), "kind", entry->kind, "guid",
                                        sand_guid_text(entry->guid).text, "bytes", (json_int_t)entry->size,
                                        "stored_bytes", (json_int_t)entry->stored_size));
    }
    SDL_free(sorted);
    return entries;
}

static void fill_report(void *report, const sand_PackageInfo *info) {
    json_t *required = json_array();
    for (uint32_t i = 0; i < info->required_count; i++) {
        json_array_append_new(required, info_text(info->required[i]));
    }
    json_object_update_new(report, json_pack("{sososososIsoso}", "name", info_text(info->name), "version",
                                             info_text(info->version), "generator", info_text(info->generator),
                                             "requires", required, "entry_count", (json_int_t)info->entry_count,
                                             "kinds", count_kinds(info), "entries", list_entries(info)));
}

bool describe_package(const char *path, json_t *report) {
    return sand_inspect_package(path, fill_report, report) == SAND_OK;
}
