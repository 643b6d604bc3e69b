// `cross_frames write FILE` keeps frames of one scene, and `cross_frames compare FILE` draws them again, as on
// another processor or system, and fails unless they agree. See .ci/cross.
#include "cross/scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 240, HEIGHT = 136, BYTES = 4 * WIDTH * HEIGHT };

// Only rounding may differ. That may move a few samples over an edge.
enum { TOLERANCE = 3, MAX_STRAYS = WIDTH * HEIGHT / 1000 };
#define LEAST_PSNR 55.0

typedef struct Case {
    const char *name;
    sand_ShadowMode shadows;
    uint32_t samples;
    bool soft, temporal, occlusion;
} Case;

static const Case CASES[] = {
    {"cascades", SAND_SHADOWS_CASCADED, 1, false, false, false},
    {"stencil shadows, 4 samples", SAND_SHADOWS_STENCIL, 4, false, false, false},
    {"soft planar shadows, occlusion", SAND_SHADOWS_PLANAR, 2, true, false, true},
    {"temporal upscaling", SAND_SHADOWS_CASCADED, 1, false, true, false},
};

static bool draw(sand_Renderer *renderer, const Case *chosen, uint8_t *picture) {
    sand_Quality quality = sand_preset_quality(SAND_PRESET_LOW);
    quality.shadow_size = 256;
    quality.shadows = chosen->shadows;
    quality.samples = chosen->samples;
    quality.soft_shadows = chosen->soft;
    quality.temporal = chosen->temporal;
    quality.ambient_occlusion = chosen->occlusion;
    quality.anisotropy = 4;
    quality.vignette = true;
    sand_Frame frame = sand_default_frame();
    frame.viewer = 0;
    frame.time = 0;
    frame.camera.eye = (sand_Vec3){3, 19, 17};
    const sand_Pixels pixels = sand_default_pixels(picture, WIDTH, HEIGHT);
    bool drawn = !sand_set_quality(renderer, &quality);
    for (int turn = 0; drawn && turn < (chosen->temporal ? 3 : 1); turn++) {
        drawn = !sand_render_pixels(renderer, &frame, &pixels);
    }
    return drawn;
}

static bool agree(const char *name, const uint8_t *picture, const uint8_t *kept) {
    double squares = 0;
    int strays = 0;
    int edges = 0;
    for (int pixel = 4; pixel < BYTES; pixel += 4) {
        bool strayed = false;
        for (int i = pixel; i < pixel + 4; i++) {
            const int error = abs(picture[i] - kept[i]);
            squares += error * error;
            strayed |= error > TOLERANCE;
        }
        strays += strayed;
        edges += abs(kept[pixel] - kept[pixel - 4]) > TOLERANCE;
    }
    const double psnr = 10 * log10(255.0 * 255.0 * 3 * WIDTH * HEIGHT / squares);
    printf("%s: %.1f dB, %d of %d pixels differ by over %d\n", name, psnr, strays, WIDTH * HEIGHT, TOLERANCE);
    // Two blank pictures would agree too.
    return psnr >= LEAST_PSNR && strays <= MAX_STRAYS && edges > WIDTH * HEIGHT / 10;
}

static bool run_cases(sand_Renderer *renderer, FILE *file, bool compare) {
    static uint8_t picture[BYTES];
    static uint8_t kept[BYTES];
    bool passed = true;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        if (!draw(renderer, &CASES[i], picture)) {
            return false;
        }
        passed &= compare ? fread(kept, BYTES, 1, file) == 1 && agree(CASES[i].name, picture, kept)
                          : fwrite(picture, BYTES, 1, file) == 1;
    }
    return passed;
}

static void run_in_turn(void *user, sand_Task *task, void *context, uint32_t count) {
    (void)user;
    for (uint32_t index = 0; index < count; index++) {
        task(context, index, 0);
    }
}

int main(int argc, char *argv[]) {
    const bool compare = argc == 3 && strcmp(argv[1], "compare") == 0;
    FILE *file = argc == 3 ? fopen(argv[2], compare ? "rb" : "wb") : NULL;
    if (!file) {
        fputs("usage: cross_frames write|compare FILE\n", stderr);
        return 2;
    }
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    desc.jobs = (sand_Jobs){.run = run_in_turn, .worker_count = 1};
    desc.log.write = NULL;
    sand_Renderer *renderer = NULL;
    const bool passed =
        !sand_create_renderer(&desc, &renderer) && set_scene(renderer) && run_cases(renderer, file, compare);
    printf("%s: %s %s\n", renderer ? sand_renderer_info(renderer).device_name : "no renderer",
           passed ? "passed" : "FAILED", sand_error_message());
    sand_destroy_renderer(renderer);
    return fclose(file) == 0 && passed ? 0 : 1;
}
