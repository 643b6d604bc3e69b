#include "demo/battle/breeds.h"

const Breed BREEDS[KIND_COUNT] = {
    [TROOPER] = {34, 0.7f, 34, 3.0f, 7, 4, 3, {32, 0.6f, 0.5f, 75, 0}},
    [ROCKETEER] = {34, 0.78f, 34, 2.8f, 7, 4, 2, {36, 4, 2, 26, 0}},
    [SCOUT] = {70, 1.6f, 42, 6.0f, 3, 2, 2, {32, 1, 0.5f, 75, 0}},
    [TANK] = {130, 1.9f, 38, 4.0f, 1.8f, 2, 2, {38, 5.5f, 1.4f, 50, 0}},
    [SIEGE_TANK] = {170, 2.4f, 38, 3.0f, 1.3f, 2, 1, {52, 15, 3.2f, 34, 3.2f}},
    [WALKER] = {180, 1.7f, 42, 3.0f, 2, 2, 1, {38, 8, 1.4f, 0, 0}},
    [HARVESTER] = {400, 2.1f, 16, 3.2f, .turn_rate = 1.5f},
    [SPY] = {60, 1.45f, 18, 7.0f, .turn_rate = 3},
    [HEADQUARTERS] = {2500, 7.0f, .sight = 34},
    [FACTORY] = {900, 7.0f, .sight = 24},
    [POWER_PLANT] = {600, 4.2f, .sight = 22},
    [REFINERY] = {900, 6.2f, .sight = 24},
    [TURRET] = {400, 2.1f, 36, .weapon = {36, 4.5f, 0.7f, 75, 0}},
    [WALL] = {300, 1.6f, .sight = 8},
};
