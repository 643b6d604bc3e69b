/* The wind that plants sway in: see sand_Object.sway. It is a pure function of a frame's time and of position. */
#ifndef SANDTABLE_WIND_H
#define SANDTABLE_WIND_H

#include "base.h"

typedef struct sand_Wind {
    sand_Vec2 direction; /* The x and z of the way it blows, at any length but zero. Default: 1, 0.4. */
    /* 0 to 1. At 1, the top of an object whose sway is 1 moves by up to a quarter of its height. Default: 0.5. */
    float strength;
    float gustiness;  /* The share of that which comes and goes with the gusts, 0 to 1. Default: 0.7. */
    float gust_speed; /* Metres a second, 0 to 1000. Changing it makes the gusts jump. Default: 7. */
    float gust_size;  /* Metres from one gust to the next, 0.001 to 1e6. Default: 36. */
} sand_Wind;

/* The breeze that a new renderer has. */
SAND_API sand_Wind sand_default_wind(void);
SAND_API sand_Status sand_set_wind(sand_Renderer *renderer, const sand_Wind *wind);

#endif
