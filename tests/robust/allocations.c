// The allocator refuses each block in turn, in a life that makes every kind of call.
#include "robust/host.h"
#include "support/ledger.h"
#include "support/rig.h"

typedef struct Life {
    Ledger ledger;
    Host host;
    bool starved, thorough; // The second starves the slow calls too, which are the same on both back ends.
    Image *pictures;        // After each call.
} Life;

// Tries until it succeeds, and has each try fail one allocation further on. A try that kept something will not ask
// for that again, so the count then starts over.
static void persist(Life *life, const Call *call, uint32_t seed) {
    Ledger *ledger = &life->ledger;
    for (uint64_t granted = 0;;) {
        const Ledger before = *ledger;
        const bool starved = life->starved && (life->thorough || !call->slow);
        ledger->refused_call = starved ? ledger->calls + granted : UINT64_MAX;
        const sand_Status status = make_call(&life->host, call, seed, 0);
        if (ledger->refusals == before.refusals) {
            assert_ok(status);
            return;
        }
        assert_fails(status, SAND_ERROR_OUT_OF_MEMORY, "out of memory");
        assert_int_equal(sand_stats(life->host.renderer).bytes, ledger->bytes);
        granted = ledger->bytes == before.bytes ? granted + 1 : 1;
    }
}

static sand_Renderer *create_renderer(Life *life, sand_Backend backend) {
    sand_RendererDesc desc = rig_renderer_desc(backend);
    desc.allocator = ledger_allocator(&life->ledger);
    for (uint64_t granted = 0;; granted++) {
        life->ledger.refused_call = life->starved ? life->ledger.calls + granted : UINT64_MAX;
        sand_Renderer *renderer = NULL;
        const sand_Status status = sand_create_renderer(&desc, &renderer);
        if (status == SAND_OK) {
            return renderer;
        }
        assert_fails(status, SAND_ERROR_OUT_OF_MEMORY, "out of memory");
        assert_int_equal(life->ledger.bytes, 0);
    }
}

static Life *live(sand_Backend backend, uint32_t seed, bool starved) {
    Life *life = POOL_ARRAY(Life, 1);
    life->starved = starved;
    life->thorough = backend == SAND_BACKEND_CPU && seed == 1;
    life->pictures = POOL_ARRAY(Image, call_count());
    life->host.renderer = create_renderer(life, backend);
    for (uint32_t i = 0; i < call_count(); i++) {
        name_case("seed %u %s", seed, call_numbered(i)->name);
        persist(life, call_numbered(i), 1000 * seed + i);
        life->pictures[i] = image_copy(host_picture(&life->host));
    }
    sand_destroy_renderer(life->host.renderer);
    assert_int_equal(life->ledger.bytes, 0);
    return life;
}

static void every_allocation_may_fail(Rig *rig) {
    const uint32_t seeds = rig_backend(rig) == SAND_BACKEND_CPU ? 3 : 1;
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        const Life *fed = live(rig_backend(rig), seed, false);
        const Life *starved = live(rig_backend(rig), seed, true);
        assert_true(starved->ledger.refusals >= (starved->thorough ? fed->ledger.calls : 100));
        // A frame that fails starts a temporal picture anew.
        for (uint32_t i = 0; i < call_count() && !fed->host.temporal; i++) {
            name_case("seed %u %s", seed, call_numbered(i)->name);
            assert_images_equal(starved->pictures[i], fed->pictures[i]);
        }
        assert_images_differ(fed->pictures[0], fed->pictures[call_count() - 1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_BOTH(every_allocation_may_fail)};
    return RUN_RIG_TESTS(tests);
}
