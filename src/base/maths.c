#include "base/maths.h"

sand_Quat sand_yaw(float degrees) {
    const float half = 0.5f * radians(degrees);
    return (sand_Quat){0.0f, sinf(half), 0.0f, cosf(half)};
}
