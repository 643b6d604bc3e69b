#include "support/validation.h"

#include "support/files.h"
#include "support/test.h"

#include <SDL3/SDL.h>

static Path log_path;
static size_t bytes_seen;

void validation_start(void) {
    log_path = scratch_path(VALIDATION_LOG);
    SDL_RemovePath(log_path.text);
    SDL_setenv_unsafe("VK_KHRONOS_VALIDATION_DEBUG_ACTION", "VK_DBG_LAYER_ACTION_LOG_MSG", true);
    SDL_setenv_unsafe("VK_KHRONOS_VALIDATION_LOG_FILENAME", log_path.text, true);
    SDL_setenv_unsafe("VK_KHRONOS_VALIDATION_REPORT_FLAGS", "error,warn", true);
    SDL_setenv_unsafe("VK_KHRONOS_VALIDATION_ENABLE_MESSAGE_LIMIT", "false", true);
    // Vulkan's own start-up code draws this warning on some NVIDIA systems. Neither Sandtable nor SDL makes the
    // call.
    SDL_setenv_unsafe("VK_KHRONOS_VALIDATION_MESSAGE_ID_FILTER", "WARNING-vkGetDeviceProcAddr-device", true);
    // SDL's own checks would wait for an answer.
    SDL_SetHint(SDL_HINT_ASSERT, "abort");
}

bool validation_is_on(void) {
    return log_path.text[0] != '\0' && SDL_GetPathInfo(log_path.text, NULL);
}

bool validation_complained(void) {
    size_t size = 0;
    char *text = validation_is_on() ? SDL_LoadFile(log_path.text, &size) : NULL;
    const bool complained = text && size > bytes_seen;
    if (complained) {
        print_error("Vulkan validation, in %s:\n%.900s\n", log_path.text, text + bytes_seen);
    }
    bytes_seen = size;
    SDL_free(text);
    return complained;
}
