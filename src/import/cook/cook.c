// A cook finds which sources have changed, and then cooks those. Both steps share the sources out among threads.
// A package takes their bundles in the sources' order, whichever is finished first.
#include "base/jobs.h"
#include "import/cook/output.h"
#include "import/cook/writer.h"

#include <SDL3/SDL_mutex.h>

typedef struct Order {
    Bundle bundle;
    bool fresh, finished;
} Order;

typedef struct Message {
    char text[1024];
} Message;

typedef struct Cook {
    const sand_CookDesc *desc;
    Memory memory;
    Inventory inventory;
    Output output;
    ARRAY(Order) orders; // One for each source.
    ThreadPool *pool;

    SDL_Mutex *mutex; // Guards the rest, and the host's callbacks.
    size_t begun;     // Sources are begun in their order, so that few bundles wait for their turn.
    Writer writer;
    size_t written; // How many bundles it has.
    uint32_t done;
    sand_CookReport report;
    sand_Status status; // Of the first source that has failed. The others go to the log.
    size_t failed_source;
    uint32_t failure_count;
    Message message;
} Cook;

sand_CookDesc sand_default_cook(const char *folder, const char *output) {
    return (sand_CookDesc){.folder = folder,
                           .output = output,
                           .name = "assets",
                           .version = "1",
                           .team_material = sand_default_model(NULL).team_material,
                           .write_sidecars = true,
                           .threads = sand_default_renderer().threads,
                           .log = sand_sdl_log()};
}

static void survey(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    const Cook *cook = context;
    const SourceFile *source = &cook->inventory.sources.items[index];
    Bundle bundle;
    sand_bundle_init(&bundle);
    cook->orders.items[index].fresh = sand_output_recall(&cook->output, source, &bundle) == SAND_OK &&
                                      sand_bundle_is_fresh(&bundle, source, cook->desc->folder);
    sand_bundle_free(&bundle);
}

static void write_note(void *user, const char *line) {
    const Cook *cook = user;
    SDL_LockMutex(cook->mutex);
    sand_note(&cook->desc->log, "%s", line);
    SDL_UnlockMutex(cook->mutex);
}

static sand_Status fill(Cook *cook, size_t index) {
    const SourceFile *source = &cook->inventory.sources.items[index];
    Order *order = &cook->orders.items[index];
    if (order->fresh && !cook->output.is_cache) {
        TRY_IN(sand_output_recall(&cook->output, source, &order->bundle), "%s: it changed during the cook",
               cook->output.path);
    } else if (!order->fresh) {
        TRY(sand_prepare(&order->bundle, source, cook->desc->folder, (sand_Log){write_note, cook}));
        TRY(cook->output.is_cache ? sand_output_store(&cook->output, source, &order->bundle) : SAND_OK);
    }
    return SAND_OK;
}

// These two are called with the mutex held.
static void note_result(Cook *cook, size_t index, sand_Status status) {
    if (status == SAND_OK) {
        return;
    }
    Message message = {0};
    SDL_strlcpy(message.text, sand_error_message(), sizeof message.text);
    if (cook->failure_count++ == 0 || index < cook->failed_source) {
        cook->status = status;
        cook->failed_source = index;
        SWAP(message, cook->message);
    }
    if (cook->failure_count > 1) {
        sand_note(&cook->desc->log, "%s", message.text);
    }
}

static void write_finished(Cook *cook) {
    while (cook->status == SAND_OK && cook->written < cook->orders.count &&
           cook->orders.items[cook->written].finished) {
        Bundle *bundle = &cook->orders.items[cook->written].bundle;
        note_result(cook, cook->written++, sand_writer_add(&cook->writer, bundle));
        sand_bundle_free(bundle);
    }
}

static void cook_next(void *context, uint32_t task, uint32_t worker) {
    (void)task, (void)worker;
    Cook *cook = context;
    SDL_LockMutex(cook->mutex);
    const size_t index = cook->begun++;
    SDL_UnlockMutex(cook->mutex);
    Order *order = &cook->orders.items[index];
    const sand_Status status = fill(cook, index);
    SDL_LockMutex(cook->mutex);
    note_result(cook, index, status);
    order->finished = true;
    if (cook->output.is_cache || cook->status != SAND_OK) {
        sand_bundle_free(&order->bundle);
    } else {
        write_finished(cook);
    }
    if (!order->fresh && cook->desc->on_progress) {
        cook->desc->on_progress(cook->desc->user, ++cook->done, cook->report.cooked);
    }
    SDL_UnlockMutex(cook->mutex);
}

static sand_Status cook_all(Cook *cook, const sand_Jobs *jobs) {
    if (cook->desc->on_progress && cook->report.cooked > 0) {
        cook->desc->on_progress(cook->desc->user, 0, cook->report.cooked);
    }
    sand_run(jobs, cook_next, cook, cook->report.files);
    ENSURE(cook->failure_count <= 1, cook->status, "%s (the first of %u files that failed)", cook->message.text,
           cook->failure_count);
    ENSURE(cook->status == SAND_OK, cook->status, "%s", cook->message.text);
    return SAND_OK;
}

static sand_Status run(Cook *cook) {
    sand_CookReport *report = &cook->report;
    ENSURE(cook->mutex, SAND_ERROR_OUT_OF_MEMORY, "out of memory for a cook");
    TRY(sand_take_inventory(&cook->inventory));
    TRY(sand_output_open(&cook->output, cook->desc));
    TRY(sand_identify_sources(&cook->inventory, &cook->output));
    TRY(ARRAY_RESIZE_ZEROED(&cook->memory, &cook->orders, cook->inventory.sources.count));
    TRY(sand_pool_create(&cook->memory, cook->desc->threads, &cook->pool));
    const sand_Jobs jobs = sand_pool_jobs(cook->pool);
    report->files = (uint32_t)cook->orders.count;
    sand_run(&jobs, survey, cook, report->files);
    for (size_t i = 0; i < cook->orders.count; i++) {
        sand_bundle_init(&cook->orders.items[i].bundle);
        report->cooked += !cook->orders.items[i].fresh;
    }
    report->changed =
        report->cooked > 0 || (!cook->output.is_cache && !sand_output_matches(&cook->output, report->files));
    TRY(sand_output_tidy(&cook->output, &cook->inventory, &report->changed));
    if (cook->output.is_cache || !report->changed) {
        return report->cooked > 0 ? cook_all(cook, &jobs) : SAND_OK;
    }
    TRY(sand_writer_begin(&cook->writer, cook->output.path));
    return sand_writer_end(&cook->writer, cook->output.manifest, cook_all(cook, &jobs));
}

sand_Status sand_cook(const sand_CookDesc *desc, sand_CookReport *report) {
    REQUIRE(desc && desc->folder && desc->folder[0] && desc->output && desc->output[0],
            "sand_cook: the folder or the output is null or empty");
    REQUIRE(desc->required || desc->required_count == 0, "sand_cook: required is null");
    REQUIRE(desc->threads >= 1 && desc->threads <= SAND_MAX_THREADS, "sand_cook: threads is not from 1 to %d",
            SAND_MAX_THREADS);
    Cook cook = {desc, .memory.allocator = sand_sdl_allocator(), .inventory = {desc, .memory = &cook.memory},
                 .mutex = SDL_CreateMutex()};
    const sand_Status status = run(&cook);
    for (size_t i = 0; i < cook.orders.count; i++) {
        sand_bundle_free(&cook.orders.items[i].bundle);
    }
    ARRAY_FREE(&cook.memory, &cook.orders);
    sand_pool_destroy(cook.pool, &cook.memory);
    sand_output_close(&cook.output);
    sand_inventory_free(&cook.inventory);
    SDL_DestroyMutex(cook.mutex);
    if (status == SAND_OK && report) {
        *report = cook.report;
    }
    return status;
}
