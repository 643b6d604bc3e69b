// What a cook writes, and what the last one left there: one package, or a cache folder that has a package for each
// source. A cache's files are named by GUID alone, so nothing that a file says can lead outside it.
#pragma once

#include "import/cook/bundle.h"

typedef struct Output {
    const char *path;
    bool is_cache;
    json_t *manifest; // For a package.
    Package old;      // Empty unless there is a package that can be read.
} Output;

// Close it even if this fails.
sand_Status sand_output_open(Output *output, const sand_CookDesc *desc);
void sand_output_close(Output *output);

// As sand_bundle_load(). Any thread may call it.
sand_Status sand_output_recall(const Output *output, const SourceFile *source, Bundle *bundle);

// Whether the old package has the same manifest, and so many sources.
bool sand_output_matches(const Output *output, size_t source_count);

// Writes a source's file in a cache. Any thread may call it.
sand_Status sand_output_store(const Output *output, const SourceFile *source, const Bundle *bundle);

// Removes the drafts of cooks that were killed, and from a cache the files of sources that are gone.
sand_Status sand_output_tidy(const Output *output, const Inventory *inventory, bool *changed);
