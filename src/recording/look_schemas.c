// Settings, and how effects look.
#include "recording/schema.h"

#define THIS sand_Quality
DEFAULT(default_quality, sand_default_quality())
const Schema sand_quality_schema = {
    FIELDS(FIELD(shadows), FIELD(soft_shadows), FIELD(shadow_cascades), FIELD(shadow_size), FIELD(shadow_filter),
           FIELD(shadow_distance), FIELD(lod), FIELD(lod_error), FIELD(lod_bias), FIELD(lod_hysteresis),
           FIELD(clusters), FIELD(minimap_size), FIELD(smooth_size), FIELD(frozen_size), FIELD(sway_size),
           FIELD(impostor_size), FIELD(samples), FIELD(anisotropy), FIELD(temporal), FIELD(render_scale),
           FIELD(sharpening), FIELD(ambient_occlusion), FIELD(particles), FIELD(particle_overdraw),
           FIELD(effect_lights), FIELD(cover), FIELD(bloom), FIELD(grading), FIELD(vignette), FIELD(post_effects)),
    .set_default = default_quality};
#undef THIS

#define THIS sand_Palette
static const Schema PALETTE = {FIELDS(FIELD(players), FIELD(own), FIELD(ally), FIELD(enemy), FIELD(by_relation))};
#undef THIS

#define THIS sand_FogLook
static const Schema FOG_LOOK = {FIELDS(FIELD(explored_brightness), FIELD(explored_saturation), FIELD(ease_seconds),
                                       FIELD(blur), FIELD(fade_height), FIELD(fade_distance))};
#undef THIS

#define THIS sand_Look
DEFAULT(default_look, sand_default_look())
const Schema sand_look_schema = {FIELDS(NESTED(palette, PALETTE), NESTED(fog, FOG_LOOK), FIELD(ghost_tint),
                                        FIELD(silhouette_opacity), FIELD(specular_softness), FIELD(diffuse_bands),
                                        FIELD(occlusion_radius)),
                                 .set_default = default_look};
#undef THIS

#define THIS sand_DistanceFog
static const Schema DISTANCE_FOG = {
    FIELDS(FIELD(density), FIELD(color), FIELD(start), FIELD(height), FIELD(falloff))};
#undef THIS

#define THIS sand_Environment
DEFAULT(default_environment, sand_default_environment())
const Schema sand_environment_schema = {FIELDS(FIELD(sky), FIELD(horizon), FIELD(ground), FIELD(intensity),
                                               FIELD(map), FIELD(map_fade), FIELD(rotation), FIELD(skybox),
                                               FIELD(background), NESTED(distance_fog, DISTANCE_FOG)),
                                        .set_default = default_environment};
#undef THIS

#define THIS sand_Wind
DEFAULT(default_wind, sand_default_wind())
const Schema sand_wind_schema = {
    FIELDS(FIELD(direction), FIELD(strength), FIELD(gustiness), FIELD(gust_speed), FIELD(gust_size)),
    .set_default = default_wind};
#undef THIS

#define THIS sand_Water
DEFAULT(default_water, sand_default_water())
const Schema sand_water_schema = {FIELDS(FIELD(level), FIELD(shallow_color), FIELD(deep_color), FIELD(clarity),
                                         FIELD(shore_depth), FIELD(foam), FIELD(wave_length), FIELD(wave_speed),
                                         FIELD(wave_slope)),
                                  .set_default = default_water};
#undef THIS

#define THIS sand_ZoneLook
DEFAULT(default_zone_look, sand_default_zone_look())
const Schema sand_zone_look_schema = {
    FIELDS(FIELD(color), FIELD(opacity), FIELD(glow), FIELD(softness), FIELD(unrest), FIELD(speed), FIELD(ease)),
    .set_default = default_zone_look};
#undef THIS

#define THIS sand_Exposure
static const Schema EXPOSURE = {FIELDS(FIELD(enabled), FIELD(scale))};
#undef THIS

#define THIS sand_Bloom
static const Schema BLOOM = {
    FIELDS(FIELD(enabled), FIELD(threshold), FIELD(intensity), FIELD(radius), FIELD(limit))};
#undef THIS

#define THIS sand_Grading
static const Schema GRADING = {FIELDS(FIELD(enabled), FIELD(lift), FIELD(gamma), FIELD(gain), FIELD(saturation))};
#undef THIS

#define THIS sand_Vignette
static const Schema VIGNETTE = {FIELDS(FIELD(enabled), FIELD(intensity), FIELD(radius), FIELD(smoothness))};
#undef THIS

#define THIS sand_PostVolume
DEFAULT(default_post_volume, sand_default_post_volume())
const Schema sand_post_volume_schema = {FIELDS(FIELD(shape), FIELD(position), FIELD(rotation), FIELD(half_extents),
                                               FIELD(radius), FIELD(blend_distance), FIELD(priority),
                                               NESTED(exposure, EXPOSURE), NESTED(bloom, BLOOM),
                                               NESTED(grading, GRADING), NESTED(vignette, VIGNETTE)),
                                        .set_default = default_post_volume};
#undef THIS

#define THIS sand_Flipbook
static const Schema FLIPBOOK = {FIELDS(FIELD(texture), FIELD(columns), FIELD(rows), FIELD(first), FIELD(count),
                                       FIELD(rate), FIELD(relief), FIELD(round), FIELD(blends))};
#undef THIS

#define THIS sand_Spray
static const Schema SPRAY = {FIELDS(FIELD(count), FIELD(delay), FIELD(life), FIELD(size), FIELD(aimed),
                                    FIELD(offset), FIELD(radius), FIELD(angle), FIELD(speed), FIELD(spin))};
#undef THIS

#define THIS sand_Key
static const Schema PARTICLE_KEY = {FIELDS(FIELD(at), FIELD(size), FIELD(alpha), FIELD(color), FIELD(glow))};
#undef THIS

#define THIS sand_Emitter
static const Schema EMITTER = {FIELDS(NESTED(flipbook, FLIPBOOK), FIELD(anchor), NESTED(spray, SPRAY), FIELD(rate),
                                      FIELD(drag), FIELD(acceleration), FIELD(length), FIELD(softness),
                                      FIELD(additive), NESTED(keys, PARTICLE_KEY), FIELD(key_count))};
#undef THIS

#define THIS sand_Debris
static const Schema DEBRIS = {
    FIELDS(NESTED(spray, SPRAY), FIELD(mesh), FIELD(tint), FIELD(bounce), FIELD(gravity))};
#undef THIS

#define THIS sand_EffectLight
static const Schema EFFECT_LIGHT = {
    FIELDS(FIELD(color), FIELD(range), FIELD(height), FIELD(seconds), FIELD(flicker))};
#undef THIS

#define THIS sand_EffectDesc
DEFAULT(default_effect, sand_default_effect())
const Schema sand_effect_schema = {FIELDS(OMITTED(name), NESTED(emitters, EMITTER), FIELD(emitter_count),
                                          NESTED(debris, DEBRIS), NESTED(light, EFFECT_LIGHT), FIELD(speed),
                                          FIELD(duration), FIELD(importance)),
                                   .set_default = default_effect};
#undef THIS
