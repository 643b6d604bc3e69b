// Blending particles into a pixel. They are summed from the nearest on, which lets dense smoke end the loop early,
// and gives the whole layer's opacity before any of it is applied. Beyond scene.h, a back end defines:
//
//   real4 sample_particle(Scene scene, int slot, int mip, real2 uv)    Bilinear, in linear values.
#ifndef SANDTABLE_SHADING_PARTICLES_H
#define SANDTABLE_SHADING_PARTICLES_H

#include "shading/ambient.h"
#include "shading/distance_fog.h"
#include "shading/fog.h"
#include "shading/geometry.h"
#include "shading/instance.h"
#include "shading/particle_records.h"

// The most of a unit that all the particles before it can hide.
#define MOST_OVER_UNITS 0.35f

// With this little left to see, what lies further back is left out.
#define LEAST_CLEARNESS 0.004f

STRUCT(Veil) {
    real3 radiance;
    real clearness;
    real weight, weighted_depth;
};

STRUCT(Daylight) {
    real3 ambient, sun; // As a white surface that faces them reflects them.
};

// All puffs count as facing half way between the sky and the eye.
FN Daylight find_daylight(Scene scene, ParticleConstants layer) {
    Daylight daylight;
    daylight.ambient =
        ambient_diffuse(scene, normalize3(sub3(make3(0.0f, 1.001f, 0.0f), xyz(FRAME(scene).forward))));
    daylight.sun = scale3(xyz(layer.sun), 0.31831f);
    return daylight;
}

// Light wraps round a puff, as it is scattered within.
FN real3 particle_radiance(Particle particle, real4 texel, Daylight daylight) {
    if (particle.image.z == 0) {
        real3 light = add_scaled3(daylight.ambient, daylight.sun, 0.6f);
        return mul3(xyz(texel), add3(mul3(xyz(particle.color), light), xyz(particle.glow)));
    }
    real2 slope = make2(2.0f * texel.x - 1.0f, 2.0f * texel.y - 1.0f);
    real3 normal = make3(slope.x, slope.y, 1.0f - slope.x * slope.x - slope.y * slope.y);
    real sunlit = saturate(0.95f * dot3(normal, xyz(particle.light)) + 0.15f);
    real3 lit = mul3(xyz(particle.color), add_scaled3(daylight.ambient, daylight.sun, sunlit));
    return add_scaled3(lit, xyz(particle.glow), texel.z * texel.z * texel.z);
}

FN real2 particle_coordinates(Particle particle, real2 pixel) {
    real2 offset = make2(pixel.x - particle.place.x, pixel.y - particle.place.y);
    return make2(offset.x * particle.axes.x + offset.y * particle.axes.y,
                 offset.x * particle.axes.z + offset.y * particle.axes.w);
}

FN mask within_particle(Particle particle, real u, real v) {
    return both(max(abs(u), abs(v)) < 1.0f, u * u + v * v < to_float(particle.image.w));
}

FN Veil clear_veil(void) {
    Veil veil;
    veil.radiance = all3(0.0f);
    veil.clearness = wide(1.0f);
    veil.weight = wide(0.0f);
    veil.weighted_depth = wide(0.0f);
    return veil;
}

FN mask sees_through(Veil veil) {
    return veil.clearness > LEAST_CLEARNESS;
}

// Puts a particle behind those that the veil has. `surface` is from depth_above_water().
FN Veil add_particle(Scene scene, Veil veil, Particle particle, real2 pixel, real surface, Daylight daylight) {
    real2 at = particle_coordinates(particle, pixel);
    real depth = particle.place.z + at.x * particle.light.w;
    real soft = min((surface - depth) * particle.place.w + 0.5f, 1.0f);
    mask touched = both(within_particle(particle, at.x, at.y), both(soft > 0.0f, sees_through(veil)));
    if (!any_lane(touched)) {
        return veil;
    }
    real2 uv = make2(particle.frame.x + clamp(at.x, -1.0f, 1.0f) * particle.frame.z,
                     particle.frame.y + clamp(at.y, -1.0f, 1.0f) * particle.frame.w);
    real4 texel = sample_particle(scene, particle.image.x, particle.image.y, uv);
    if (particle.next.z > 0.0f) {
        real4 next = sample_particle(scene, particle.image.x, particle.image.y,
                                     make2(uv.x + particle.next.x, uv.y + particle.next.y));
        real3 color = mix3(xyz(texel), xyz(next), wide(particle.next.z));
        texel = make4(color.x, color.y, color.z, mix(texel.w, next.w, particle.next.z));
    }
    real share = choose(touched, texel.w * particle.color.w * soft * veil.clearness, 0.0f);
    veil.radiance = add_scaled3(veil.radiance, particle_radiance(particle, texel, daylight), share);
    veil.clearness -= share * particle.glow.w;
    veil.weight += share;
    veil.weighted_depth += share * depth;
    return veil;
}

FN int particle_cell(ParticleConstants layer, int x, int y) {
    return y / PARTICLE_CELL_SIZE * layer.grid.x + x / PARTICLE_CELL_SIZE;
}

// In metres, from a value of the depth buffer.
FN real buffer_to_depth(ParticleConstants layer, real stored) {
    return (layer.depth.x - stored * layer.depth.z) / (stored * layer.depth.w - layer.depth.y);
}

// What has an owner and is no building.
FN mask is_unit(whole4 look) {
    return both(instance_team(look).w > 0.0f, negate(has_flag(look.y, INSTANCE_BUILDING | INSTANCE_GROUND)));
}

// `surface` is the depth at the pixel's first sample, in metres. Water, which has no triangles, may be nearer.
FN real depth_above_water(Scene scene, real2 pixel, real surface) {
    float4 water = FRAME(scene).water.level_clarity_shore_on;
    if (water.w == 0.0f) {
        return surface;
    }
    Rays rays = FRAME(scene).rays;
    real height = across_pixels(rays.origin, rays.origin_dx, rays.origin_dy, pixel).y - water.x;
    real fall = -across_pixels(rays.direction, rays.direction_dx, rays.direction_dy, pixel).y;
    return choose(fall > 0.0f, min(height / max(fall, 1e-9f), surface), surface);
}

// `unit_share` is how much of the pixel units fill. Both fogs are looked up once, where most of the veil is.
FN real4 draw_veil(Scene scene, Veil veil, real2 pixel, real unit_share, real4 behind) {
    Rays rays = FRAME(scene).rays;
    real3 direction = across_pixels(rays.direction, rays.direction_dx, rays.direction_dy, pixel);
    real3 position = add_scaled3(across_pixels(rays.origin, rays.origin_dx, rays.origin_dy, pixel), direction,
                                 veil.weighted_depth / max(veil.weight, 1e-20f));
    real alpha = 1.0f - veil.clearness;
    real3 hazed = apply_distance_fog(scene, veil.radiance, alpha, position, scale3(normalize3(direction), -1.0f));
    real kept = mix(1.0f, MOST_OVER_UNITS / max(alpha, MOST_OVER_UNITS), unit_share);
    real3 sum = add_scaled3(scale3(apply_fog(scene, hazed, position), kept), xyz(behind), 1.0f - alpha * kept);
    return make4(min(sum.x, MAX_RADIANCE), min(sum.y, MAX_RADIANCE), min(sum.z, MAX_RADIANCE),
                 mix(behind.w, 1.0f, alpha * kept));
}

#endif
