#include "demo/art.h"

#include "demo/art/kit.h"

static const Blueprint *find_blueprint(Model model) {
    if (model < MODEL_HEADQUARTERS) {
        return model < MODEL_SCOUT ? &infantry_blueprints[model] : &vehicle_blueprints[model - MODEL_SCOUT];
    }
    return model < MODEL_PINE ? &building_blueprints[model - MODEL_HEADQUARTERS]
                              : &scenery_blueprints[model - MODEL_PINE];
}

bool create_art(Art *art, Stage *stage) {
    Paints paints;
    bool created = open_paints(&paints, stage->renderer);
    for (Model model = 0; created && model < MODEL_COUNT; model++) {
        created = build_figure(stage, &paints, find_blueprint(model), &art->figures[model]);
    }
    close_paints(&paints, stage->renderer);
    return created;
}
