// Which back end SAND_BACKEND_AUTO chooses.
#include "support/rig.h"

#include <SDL3/SDL.h>

enum { NOTE_SIZE = 256 };

static void keep_note(void *user, const char *line) {
    SDL_strlcpy(user, line, NOTE_SIZE);
}

static void check_automatic_choice(SDL_GPUDevice *hosts_device, sand_Backend expected) {
    char *note = POOL_ARRAY(char, NOTE_SIZE);
    sand_RendererDesc desc = sand_default_renderer();
    desc.gpu_device = hosts_device;
    desc.log = (sand_Log){keep_note, note};
    const sand_RendererInfo info = sand_renderer_info(rig_open_new(desc)->renderer);
    assert_int_equal(info.backend, expected);
    assert_non_null(strstr(note, expected == SAND_BACKEND_GPU ? "GPU" : "CPU"));
    assert_non_null(strstr(note, info.device_name));
}

static void auto_takes_a_software_gpu_only_from_the_host(Rig *gpu) {
    const sand_RendererInfo any = sand_renderer_info(gpu->renderer);
    const bool software = strstr(any.device_name, "llvmpipe") || strstr(any.device_name, "SwiftShader");
    check_automatic_choice(NULL, software ? SAND_BACKEND_CPU : SAND_BACKEND_GPU);
    check_automatic_choice(any.gpu_device, SAND_BACKEND_GPU);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_GPU(auto_takes_a_software_gpu_only_from_the_host)};
    return RUN_RIG_TESTS(tests);
}
