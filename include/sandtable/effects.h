/* Effects: particles, tracers, beams, projectiles, debris and their light.
 *
 * An effect is a description, made once. A cue says "this effect, here, at this time, with this seed". What a frame
 * shows follows from the cue and the frame's time alone: nothing is stepped, and the renderer drops a cue when the
 * snapshots have passed its end. sand_Quality has the budget. */
#ifndef SANDTABLE_EFFECTS_H
#define SANDTABLE_EFFECTS_H

#include "assets.h"

#define SAND_MAX_EMITTERS 8           /* In one effect. */
#define SAND_MAX_KEYS 4               /* In one emitter. */
#define SAND_MAX_SPRAY 4096           /* Particles or pieces that one emitter, or the debris, has at a time. */
#define SAND_MAX_FLIPBOOK_TEXTURES 12 /* In use by all effects together. The built-in flipbooks share one. */
#define SAND_MAX_CUES (1u << 20)      /* Playing or waiting. */

#define SAND_ENDLESS 1e30f
#define SAND_FROM_EFFECT (-1.0f)

typedef struct sand_Effect {
    uint32_t index, generation;
} sand_Effect;

/* Each particle or piece draws its own value from between the two. */
typedef struct sand_Span {
    float low, high;
} sand_Span;

/* Frames in a grid, counted along its rows from the top left. A particle moves towards a frame's right edge. Start
 * from sand_preset_flipbook(). */
typedef struct sand_Flipbook {
    sand_Texture texture;   /* With straight alpha. The effect keeps it alive. Null is the built-in one. */
    uint32_t columns, rows; /* 1 to 256. */
    uint32_t first, count;  /* The frames that play. */
    float rate; /* Frames a second, looping from a random one. 0 plays them once in a particle's life. */
    /* The texture is linear, and holds no colour: red and green are a normal's parts rightwards and downwards, with
     * 0 at one half, and blue is where it glows. */
    bool relief;
    bool round;  /* Only the circle within each frame is drawn, which is faster. */
    bool blends; /* In the second half of its time, each frame fades into the next. That is slower. */
} sand_Flipbook;

typedef enum sand_FlipbookPreset {
    SAND_FLIPBOOK_GLOW,  /* A round falloff. */
    SAND_FLIPBOOK_SMOKE, /* A billow that churns and thins out. */
    SAND_FLIPBOOK_FLAME, /* Wisps that burn away. */
    SAND_FLIPBOOK_STAR,  /* A flickering flash. */
    SAND_FLIPBOOK_JET,   /* A flickering tongue, for muzzles and exhausts. */
    SAND_FLIPBOOK_SPARK, /* A streak with a bright head. */
    SAND_FLIPBOOK_BEAM   /* It fades towards both ends, so that a row of them is even. */
} sand_FlipbookPreset;

SAND_API sand_Flipbook sand_preset_flipbook(sand_FlipbookPreset preset);

/* How particles or pieces start out. Times and lengths are from 0 to 10,000. */
typedef struct sand_Spray {
    uint32_t count;  /* That start with the cue. Default: 0. */
    sand_Span delay; /* Default: 0. */
    sand_Span life;  /* Above 0. Default: 1. */
    sand_Span size;  /* Metres across. Default: 1. */
    bool aimed;      /* Its axis points at the cue's target. Default: false, straight up. */
    float offset;    /* They start this far along the axis. Default: 0. */
    float radius;    /* And within this far of it. Default: 0. */
    sand_Span angle; /* Between their way and the axis, 0 to 180. Default: 0 to 180. */
    sand_Span speed; /* Default: 0. */
    float spin;      /* The most degrees a second. With any, they start turned at random. Default: 0. */
} sand_Spray;

/* A particle's look at one point of its life. Between keys it changes evenly. */
typedef struct sand_Key {
    float at;        /* The share of its life, rising from key to key. */
    float size;      /* Multiplies its size and length. */
    float alpha;     /* 0 to 1. It fades the glow too. */
    sand_Vec3 color; /* 0 to 1. Lit by the sun and the environment, and never shadowed. */
    sand_Vec3 glow;  /* Radiance of its own. */
} sand_Key;

/* A cue's path is the way from its position to its target, which takes its duration. */
typedef enum sand_Anchor {
    SAND_ANCHOR_START, /* Particles start at the position. */
    SAND_ANCHOR_TRAIL, /* They start as far along the path as it has come. */
    SAND_ANCHOR_HEAD,  /* They fly the path, and live as long as that takes: a tracer or a shell. */
    SAND_ANCHOR_BEAM   /* They lie all along it for the cue's duration, each half over the next. */
} sand_Anchor;

typedef struct sand_Emitter {
    sand_Flipbook flipbook; /* Default: SAND_FLIPBOOK_GLOW. */
    sand_Anchor anchor;     /* Default: SAND_ANCHOR_START. */
    sand_Spray spray;       /* A head takes only its count, size, offset and spin, and a beam only its size. */
    float rate; /* More particles a second, for the cue's duration. Not for a head or beam. Default: 0. */
    float drag; /* Speed falls by a factor of e this many times a second. Default: 0. */
    sand_Vec3 acceleration; /* Gravity, lift and wind. Default: none. */
    float length;   /* Stretches particles to this many metres along their way. A beam needs one. Default: 0. */
    float softness; /* The depth over which they fade into surfaces, as a share of their size. Default: 0.5. */
    bool additive;  /* They hide nothing behind them. Default: false. */
    sand_Key keys[SAND_MAX_KEYS]; /* Default: one, of size 1, opaque, white and with no glow. */
    uint32_t key_count;
} sand_Emitter;

SAND_API sand_Emitter sand_default_emitter(void);

/* Instances of a mesh that tumble, bounce, settle and shrink away. They land on the terrain as the viewer knows it,
 * or without one at the height of the cue's position. */
typedef struct sand_Debris {
    sand_Spray spray;
    sand_Mesh mesh; /* 1 m across, round its origin, with no clips. Default: null, for a built-in shard. */
    sand_Vec3 tint; /* 0 to 1. Default: white. */
    float bounce;   /* The share of its speed that it keeps, 0 to 1. Default: 0.3. */
    float gravity;  /* Above 0. Default: 18, which looks right from above. */
} sand_Debris;

/* A point light with no shadows. */
typedef struct sand_EffectLight {
    sand_Vec3 color; /* Times its intensity, as in sand_Light. Default: black, for none. */
    float range;     /* Default: 10. */
    float height;    /* Above the cue. Default: 0. */
    /* It dies down in this time, at the cue's position. With 0 it flies the path if the effect has a speed, and
     * lasts for the cue's duration. Default: 0. */
    float seconds;
    float flicker; /* The share of it that comes and goes, 0 to 1. Default: 0. */
} sand_EffectLight;

typedef struct sand_EffectDesc {
    const char *name;                         /* For error messages. Default: null. */
    sand_Emitter emitters[SAND_MAX_EMITTERS]; /* Each starts as the default emitter. */
    uint32_t emitter_count;                   /* Default: 0. */
    sand_Debris debris;                       /* Default: a count of 0. */
    sand_EffectLight light;
    float speed;      /* Metres a second along the path, which sets a cue's duration. Default: 0, for the next. */
    float duration;   /* Seconds, or SAND_ENDLESS. Particles live on after it. Default: 0. */
    float importance; /* Over budget, the cues with the least go first. Default: 1. */
} sand_EffectDesc;

SAND_API sand_EffectDesc sand_default_effect(void);

/* Sized for a tank 4 m long, and a building 10 m wide. They need no assets. */
typedef enum sand_EffectPreset {
    SAND_EFFECT_MUZZLE_FLASH, /* At the muzzle, aimed at the target. */
    SAND_EFFECT_HIT,
    SAND_EFFECT_TRACER, /* These four go from the position to the target. */
    SAND_EFFECT_BEAM,   /* White, to be tinted. */
    SAND_EFFECT_SHELL,
    SAND_EFFECT_ROCKET,
    SAND_EFFECT_EXPLOSION, /* These and the rest stand on the ground. */
    SAND_EFFECT_COLLAPSE,
    SAND_EFFECT_FIRE, /* These two are endless. */
    SAND_EFFECT_SMOKE,
    SAND_EFFECT_DUST,
    SAND_EFFECT_PRESET_COUNT
} sand_EffectPreset;

/* Its name is the enumerator's last words in lower case, such as "muzzle-flash". */
SAND_API sand_EffectDesc sand_preset_effect(sand_EffectPreset preset);

SAND_API sand_Status sand_create_effect(sand_Renderer *renderer, const sand_EffectDesc *desc, sand_Effect *effect);

/* Its cues end at once. */
SAND_API sand_Status sand_destroy_effect(sand_Renderer *renderer, sand_Effect effect);

typedef struct sand_Cue {
    sand_Effect effect; /* It must be set. */
    double time;        /* When it starts, on the clock of sand_Frame.time; past or future. Default: 0. */
    uint32_t seed;      /* Default: 0. */
    sand_Vec3 position; /* Default: the origin. */
    sand_Vec3 target;   /* What it aims at or flies to. Default: the origin. */
    float arc;          /* Metres by which the middle of its path is raised. Default: 0. */
    float scale;        /* Of all the effect's lengths; above 0 and up to 1,000. Default: 1. */
    sand_Vec3 tint;     /* Multiplies its colours and its light, 0 to 1. Default: white. */
    float duration;     /* Seconds, or SAND_ENDLESS. Default: SAND_FROM_EFFECT. */
    /* It goes with the object that has this id in the snapshots, and leaves its particles where they started. The
     * position and target then move and turn with the object, from its origin. Players see what it gave off while
     * they were shown the object, whatever `shown_to` is. Not for an effect with a path. Default: false, 0. */
    bool follows;
    uint64_t object;
    /* Players see it while the last grid shows them its position; and of what is on its path, the parts that are in
     * sight. */
    uint32_t shown_to; /* Players who see it anywhere, as the owner of a unit that has just died. Default: none. */
    uint32_t hidden_from; /* Players who never see it. Default: none. */
} sand_Cue;

SAND_API sand_Cue sand_default_cue(void);

/* Plays a cue to its end. One that differs from another in its duration at the most replaces that one, which is how
 * to put out a fire. A rewind drops the cues that start after it, and sand_set_battlefield() drops them all.
 * Snapshots can list cues instead: see sand_Snapshot. */
SAND_API sand_Status sand_play_effect(sand_Renderer *renderer, const sand_Cue *cue);

typedef struct sand_CueTimes {
    float duration; /* With SAND_FROM_EFFECT worked out: when a projectile arrives. */
    float end;      /* When the last of it is gone, in seconds from its start. */
} sand_CueTimes;

SAND_API sand_Status sand_cue_times(const sand_Renderer *renderer, const sand_Cue *cue, sand_CueTimes *times);

#endif
