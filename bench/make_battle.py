#!/usr/bin/env python3
"""Write a scene file of two armies that meet between their villages, made of Quaternius's and KayKit's models.

The folder must hold the files that this script's MODELS table names.
"""

import argparse
import itertools
import json
import math
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

Color = tuple[float, float, float]


@dataclass(frozen=True)
class Model:
    file: str
    kind: str
    scale: float  # The packs use different units.
    radius: float  # Metres of ground that it needs.
    yaw: float = 0  # Turns it to face +Z.


MODELS = {
    "knight": Model("units/KayKit_Knight.glb", "unit", 1.1, 0.8),
    "soldier": Model("units/KnightCharacter.glb", "unit", 0.52, 0.6),
    "mech": Model("units/Mech_Leela.glb", "unit", 0.8, 1.3),
    "spider": Model("units/Spider.glb", "unit", 0.62, 1.4),
    "blue tank": Model("units/Tank.glb", "unit", 0.25, 1.6, 90),
    "red tank": Model("units/Tank3.glb", "unit", 0.25, 1.6, 90),
    "cannon": Model("units/Turret_Cannon.glb", "building", 3, 1.7),
    "twin gun": Model("units/Turret_GunDouble.glb", "building", 3, 1.7),
    "blue keep": Model("kaykit_hex/building_barracks_blue.gltf", "building", 6, 5.5),
    "red keep": Model("kaykit_hex/building_barracks_red.gltf", "building", 6, 5.5),
    "windmill": Model("kaykit_hex/building_windmill_blue.gltf", "building", 6, 3),
    "hall": Model("buildings/Barracks_FirstAge_Level1.glb", "building", 5, 3.2),
    "square": Model("buildings/TownCenter_SecondAge_Level1.glb", "building", 3.6, 4),
    "tower": Model("buildings/WatchTower_FirstAge_Level1.glb", "building", 6, 1.6),
    "wall": Model("buildings/Wall_SecondAge.glb", "building", 3.9, 1.6),
    "mine": Model("buildings/Mine.glb", "building", 6, 4.2),
    "mountain": Model("nature/Mountain_Single.glb", "scenery", 8, 5),
    "pine": Model("nature/Resource_PineTree.glb", "scenery", 9, 1.1),
    "fir": Model("kaykit_hex/tree_single_A.gltf", "scenery", 4.6, 1.1),
    "beech": Model("nature/Resource_Tree1.glb", "scenery", 5.4, 1.3),
    "birch": Model("nature/BirchTree_1.glb", "scenery", 1.4, 1.3),
    "stone": Model("nature/Rock_Moss_1.glb", "scenery", 2.6, 0.8),
    "gold": Model("nature/Resource_Gold_1.glb", "scenery", 3.6, 1.4),
    "amethyst": Model("nature/Crystal1.glb", "scenery", 3, 0.5),
    "ruby": Model("nature/Crystal2.glb", "scenery", 4.2, 0.45),
}


@dataclass(frozen=True)
class Army:
    player: int
    side: int  # Its half of the field, along X.
    tint: Color
    keep: str
    industry: str
    squads: tuple[tuple[str, int], ...]  # A model, and how many stand along a side of its square.


ARMIES = (
    Army(0, -1, (0.5, 0.75, 1), "blue keep", "windmill", (("blue tank", 2), ("knight", 3), ("mech", 2), ("knight", 3))),
    Army(1, 1, (1, 0.42, 0.3), "red keep", "mine", (("red tank", 2), ("knight", 3), ("spider", 2), ("soldier", 3))),
)

# Metres behind the village's gate, and along its wall.
VILLAGE = (
    *(("wall", 0, along) for along in (-14, -8, 8, 14)),
    *(("tower", 0, along) for along in (-18.4, -3.8, 3.8, 18.4)),
    ("cannon", -3.4, -9),
    ("twin gun", -3.4, 9),
    ("square", 6.5, 0),
    ("hall", 5.5, 8.5),
    ("hall", 5.5, 15.5),
    ("hall", 13.5, 11),
    ("hall", 13.5, -12),
)
SQUAD_SPACING = 8.6
CELL = 12  # At least the largest sum of two radii.


class Field:
    """The objects so far, up to a count, and the ground that they take."""

    def __init__(self, count: int, folder: str, seed: int) -> None:
        self.count = count
        self.folder = folder
        self.random = Random(seed)
        self.objects: list[dict[str, object]] = []
        self.lights: list[dict[str, object]] = []
        self.taken: defaultdict[tuple[int, int], list[tuple[float, float, float]]] = defaultdict(list)

    def is_free(self, x: float, z: float, radius: float) -> bool:
        cells = ((int(x // CELL) + i, int(z // CELL) + j) for i in (-1, 0, 1) for j in (-1, 0, 1))
        return all(math.hypot(x - a, z - b) >= radius + r for cell in cells for a, b, r in self.taken[cell])

    def put(self, name: str, x: float, z: float, yaw: float, size: float = 1, **keys: object) -> None:
        model = MODELS[name]
        if len(self.objects) < self.count:
            self.taken[int(x // CELL), int(z // CELL)].append((x, z, model.radius))
            self.objects.append(
                {
                    "model": f"{self.folder}/{model.file}",
                    "position": [round(x, 2), 0, round(z, 2)],
                    "yaw": round(yaw + model.yaw),
                    "scale": round(model.scale * size, 3),
                    "kind": model.kind,
                    **keys,
                }
            )

    def light(self, x: float, z: float, color: Color) -> None:
        self.lights.append({"position": [round(x, 2), 3.5, round(z, 2)], "color": color, "intensity": 50, "range": 11})

    def scatter(self, names: tuple[str, ...], x: float, z: float, spread: float, tries: int) -> None:
        for _ in range(tries):
            name = self.random.choice(names)
            a, b = self.random.gauss(x, spread), self.random.gauss(z, spread)
            if self.is_free(a, b, MODELS[name].radius):
                shade = round(self.random.uniform(0.55, 1), 2)
                tint = (shade, shade, shade) if name != "fir" else (0.5, 0.5 * shade, 0.3)
                self.put(name, a, b, self.random.uniform(0, 360), self.random.uniform(0.75, 1.2), tint=tint)


def squad_places(ranks: int) -> Iterator[tuple[int, float]]:
    """Ranks and files, from the middle of the front outwards."""
    yield 0, 0
    for file in range(2 * ranks):
        for rank in range(ranks):
            if (rank, file) != (0, 0):
                yield rank, (file + 1) // 2 * (-1) ** file


def add_army(field: Field, army: Army, count: int, ranks: int) -> None:
    goal = len(field.objects) + count
    for rank, file in itertools.takewhile(lambda _: len(field.objects) < goal, squad_places(ranks)):
        name, side = army.squads[(2 * rank + rank // 2 + int(file)) % len(army.squads)]
        middle_x = army.side * (8 + rank * SQUAD_SPACING + field.random.uniform(-0.4, 0.4)) + 2 * math.sin(file)
        facing = -90 * army.side + field.random.uniform(-12, 12)
        for across, along in itertools.product(range(side), repeat=2):
            x, z = (SQUAD_SPACING * 0.92 * ((i + 0.5) / side - 0.5) for i in (along, across))
            x, z = (c + field.random.uniform(-0.25, 0.25) for c in (x + middle_x, z + file * SQUAD_SPACING))
            field.put(name, x, z, facing + field.random.uniform(-7, 7), player=army.player, tint=army.tint, sight=18)


def add_village(field: Field, army: Army, gate: float) -> None:
    for name, behind, along in (*VILLAGE, (army.keep, 15.5, 0), (army.industry, 6, -11)):
        yaw = -90 * army.side if behind <= 0 else -45 * army.side + field.random.uniform(-8, 8)
        field.put(name, army.side * (gate + behind), along, yaw, player=army.player, sight=14)
    field.light(army.side * (gate - 1), 0, (1, 0.5, 0.15))


def add_countryside(field: Field, half_x: float, half_z: float) -> None:
    for x in (-0.25 * half_x, 0.3 * half_x):
        field.scatter(("mountain",), x, -half_z - 16, 2, 3)
    for x, z in ((-2, -half_z - 3), (8, half_z + 2)):
        field.scatter(("amethyst", "ruby", "ruby", "gold", "stone"), x, z, 2, 16)
        field.light(x, z, (0.7, 0.15, 1))
    woods = (("pine", "pine", "fir"), ("pine", "fir"), ("beech", "birch", "pine", "stone"))
    for attempt in itertools.takewhile(lambda _: len(field.objects) < field.count, itertools.count()):
        # The near edge has fewer, so that the woods do not hide the armies.
        edge = 1 if attempt % 4 == 3 else -1
        depth = field.random.uniform(6, 0.3 * half_z + 14 + attempt / 20) * (0.6 if edge > 0 else 1)
        x = field.random.uniform(-1, 1) * half_x * (0.7 if edge > 0 else 1.1)
        field.scatter(field.random.choice(woods), x, edge * (half_z + depth), 2.6, 14)


def make_scene(count: int, folder: str, seed: int) -> dict[str, object]:
    field = Field(count, folder, seed)
    units = round(0.22 * count)
    ranks = max(1, round(math.sqrt(units / 13)))
    gate = 11 + ranks * SQUAD_SPACING
    for army in ARMIES:
        add_army(field, army, units, ranks)
    half_z = max([20, *(abs(z) for cell in field.taken.values() for _, z, _ in cell)])
    for army in ARMIES:
        add_village(field, army, gate)
    add_countryside(field, gate + 22, half_z)
    distance = 1.5 * gate + 38
    return {
        "version": 1,
        "camera": {"eye": [round(c * distance, 1) for c in (-0.16, 0.72, 0.68)], "target": [-3, 0, 0], "fov": 40},
        "sun": {"direction": [0.7, -0.8, -0.15], "color": [1, 0.9, 0.74], "intensity": 4.4},
        "terrain": {"size": [round(2.8 * distance), round(2 * distance)], "seed": seed},
        "lights": field.lights,
        "objects": field.objects,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="the folder with units/, buildings/, nature/ and kaykit_hex/")
    parser.add_argument("output", type=Path, help="the scene file to write")
    parser.add_argument("--count", type=int, default=500, help="objects in all, 1 to 100000; default: 500")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    arguments = parser.parse_args()
    if not 1 <= arguments.count <= 100000:
        parser.error("--count must be 1 to 100000")
    for model in MODELS.values():
        if not (arguments.models / model.file).is_file():
            sys.exit(f"{arguments.models / model.file} is missing")
    folder = Path(os.path.relpath(arguments.models.resolve(), arguments.output.resolve().parent)).as_posix()
    scene = make_scene(arguments.count, folder, arguments.seed)
    try:
        arguments.output.write_text(json.dumps(scene).replace('{"model"', '\n{"model"') + "\n")
    except OSError as error:
        sys.exit(f"{arguments.output}: {error.strerror}")


if __name__ == "__main__":
    main()
