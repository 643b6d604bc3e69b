// A GPU that runs out of memory, is too small, or is lost.
#include "robust/failing_device.h"
#include "robust/host.h"
#include "support/rig.h"

#include <SDL3/SDL_gpu.h>

static void switch_to(sand_Renderer *renderer, sand_Backend backend) {
    const sand_RendererDesc desc = rig_renderer_desc(backend);
    assert_ok(sand_switch_backend(renderer, &desc));
    assert_int_equal(sand_renderer_info(renderer).backend, backend);
}

// All calls up to the first that draws.
static Host *build_world(sand_Backend backend) {
    Host *host = POOL_ARRAY(Host, 1);
    host->renderer = rig_open_new(rig_renderer_desc(backend))->renderer;
    for (uint32_t i = 0; !call_numbered(i)->draws; i++) {
        assert_ok(make_call(host, call_numbered(i), i, 0));
    }
    sand_Quality quality = rig_default_quality();
    quality.shadow_size = 128;
    quality.minimap_size = 16;
    quality.lod_hysteresis = 0;
    assert_ok(sand_set_quality(host->renderer, &quality));
    return host;
}

static sand_Status draw(Host *host) {
    sand_Frame frame = sand_default_frame();
    frame.viewer = 0;
    frame.minimap.area = (sand_Area){0, 16, 16, 16};
    frame.post_effects[0] = (sand_PostEffect){true, {{20, 20, 10, 2}}};
    const Image picture = host_picture(host);
    memset(host->picture, 0, sizeof host->picture);
    return sand_render_pixels(host->renderer, &frame, &picture);
}

static Image drawn(Host *host) {
    assert_ok(draw(host));
    return image_copy(host_picture(host));
}

// The renderer keeps what each try was granted, so the next one fails at the next resource.
static void each_buffer_and_texture_may_be_refused(Rig *rig) {
    const Image expected = drawn(build_world(rig_backend(rig)));
    Host *host = build_world(rig_backend(rig));
    uint32_t refusals = 0;
    for (uint32_t granted = 0;; refusals++) {
        const size_t held = sand_stats(host->renderer).gpu_bytes;
        fail_device_call(DEVICE_CREATE, granted);
        const sand_Status status = draw(host);
        if (!device_call_failed()) {
            assert_ok(status);
            break;
        }
        assert_fails(status, SAND_ERROR_DEVICE, "the test says no");
        granted = sand_stats(host->renderer).gpu_bytes == held ? granted + 1 : 1;
    }
    assert_true(refusals > 20);
    assert_images_equal(host_picture(host), expected);
}

static void a_lost_device_is_reported_until_the_host_switches(Rig *rig) {
    const Image on_cpu = drawn(build_world(SAND_BACKEND_CPU));
    Host *host = build_world(rig_backend(rig));
    const Image on_gpu = drawn(host);
    for (DeviceCall call = DEVICE_ACQUIRE; call <= DEVICE_WAIT; call++) {
        name_case("call %d", call);
        fail_device_call(call, 0);
        for (int frame = 0; frame < 2; frame++) {
            assert_fails(draw(host), SAND_ERROR_DEVICE_LOST, "the test says no");
        }
        assert_true(device_call_failed());
        assert_ok(sand_set_mark_cap(host->renderer, SAND_MARK_TRACKS, 100));
        switch_to(host->renderer, SAND_BACKEND_CPU);
        assert_images_equal(drawn(host), on_cpu);
        switch_to(host->renderer, SAND_BACKEND_GPU);
    }
    assert_images_equal(drawn(host), on_gpu);
}

static void a_switch_that_fails_keeps_the_back_end(Rig *rig) {
    Host *host = build_world(rig_backend(rig));
    const Image before = drawn(host);
    const sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_GPU);
    fail_device_call(DEVICE_CREATE, 0);
    const sand_Status status = sand_switch_backend(host->renderer, &desc);
    assert_true(device_call_failed());
    assert_fails(status, SAND_ERROR_DEVICE, "the test says no");
    assert_images_equal(drawn(host), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_GPU(each_buffer_and_texture_may_be_refused),
        ON_GPU(a_lost_device_is_reported_until_the_host_switches),
        ON_CPU(a_switch_that_fails_keeps_the_back_end),
    };
    return RUN_RIG_TESTS(tests);
}
