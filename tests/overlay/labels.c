// The host's text and panels.
#include "overlay/board.h"

static Image show_label(Rig *rig, const sand_Label *label) {
    rig->frame.overlay.labels = label;
    rig->frame.overlay.label_count = 1;
    return rig_render(rig);
}

static void text_fills_its_measured_box_at_any_anchor(Rig *rig) {
    rig_darken(rig);
    sand_Label label = sand_default_label();
    label.text = "Hg\nTally 9";
    label.place = (Vec2){64, 48};
    for (int round = 0; round < 6; round++) {
        const float scale = round % 2 ? 1.25f : 1;
        const float anchor = 0.5f * (float)(round % 3);
        rig->frame.overlay.scale = scale;
        label.anchor = (Vec2){anchor, 1 - anchor};
        Vec2 size;
        assert_ok(sand_measure_label(&label, scale, &size));
        assert_near(size.y, 32 * scale, 0);
        const Patch ink = find_patch(show_label(rig, &label), WHITE);
        assert_near(ink.left, 64 - anchor * size.x, 1.5f);
        assert_near(ink.right, 64 + (1 - anchor) * size.x, 1.5f);
        assert_near(ink.top, 48 - (1 - anchor) * size.y + 3 * scale, 1.5f);
        assert_near(ink.bottom, 48 + anchor * size.y - scale, 1.5f);
    }
}

static void every_character_looks_different(Rig *rig) {
    rig_darken(rig);
    rig->width = rig->height = 16;
    Image images['~' + 1];
    for (int character = ' '; character <= '~'; character++) {
        sand_Label label = sand_default_label();
        label.text = (char[]){(char)character, '\0'};
        images[character] = show_label(rig, &label);
        for (int earlier = ' '; earlier < character; earlier++) {
            assert_images_differ(images[character], images[earlier]);
        }
    }
}

static void other_characters_are_one_box_each(Rig *rig) {
    rig_darken(rig);
    sand_Label label = sand_default_label();
    label.text = "a\t\t\tz";
    const Image boxes = show_label(rig, &label);
    label.text = "a\xC3\xA9\xE2\x82\xAC\xFFz";
    assert_images_equal(show_label(rig, &label), boxes);
}

static void labels_lie_over_panels(Rig *rig) {
    rig_darken(rig);
    const sand_Panel panel = {{70, 40}, {10, 20}, {1, 0, 0, 1}, {0, 0, 1, 1}};
    rig->frame.overlay.panels = &panel;
    rig->frame.overlay.panel_count = 1;
    const Image image = show_label(rig, &(sand_Label){"H", {20, 22}, {0, 0}, 12, {0, 1, 0, 1}});
    assert_int_equal(find_patch(image, BLUE).count, 60 * 20 - 58 * 18);
    assert_int_equal(find_patch(image, GREEN).count, 7 + 3 + 7);
    assert_int_equal(find_patch(image, RED).count, 58 * 18 - 17);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(text_fills_its_measured_box_at_any_anchor),
        ON_CPU(every_character_looks_different),
        ON_CPU(other_characters_are_one_box_each),
        ON_BOTH(labels_lie_over_panels),
    };
    return RUN_RIG_TESTS(tests);
}
