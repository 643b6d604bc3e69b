#!/usr/bin/env python3
"""Render the scenarios of a reference folder at high quality, and lay our pictures beside other renderers'.

Ours are rendered as large as the others were, and then reduced.

An error is the mean absolute difference, of 255, over the colour channels of the pixels that are opaque in both
pictures. It is measured from the scenario's first picture, which is the path tracer's where there is one. The
report is OUT/index.html. Only Python's standard library is needed.
"""

import argparse
import html
import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from compare import run
from pictures import Picture, read_png, read_tga, reduce, write_png

OURS = "sandtable"
TRUTH = "blender-cycles"
RENDERERS = (TRUTH, "filament", "gltf-sample-viewer")
DIFFERENCE_GAIN = 4

Scenario = dict[str, Any]


@dataclass(frozen=True)
class Row:
    name: str
    note: str
    reference: str
    errors: dict[str, float]
    in_mean: bool


def render(arguments: argparse.Namespace, scenario: Scenario, output: Path) -> None:
    folder = arguments.reference
    factor = 1 if arguments.native else scenario["rendered_size"][0] // scenario["width"]
    drawn = output.with_suffix(".tga")
    options = {
        "-o": drawn,
        "--backend": arguments.backend,
        "--quality": "high",
        "--size": f"{factor * scenario['width']}x{factor * scenario['height']}",
        "--eye": ",".join(map(str, scenario["eye"])),
        "--target": ",".join(map(str, scenario["look_at"])),
        "--fov": scenario["vertical_fov_degrees"],
        "--env": folder / scenario["environment"],
        "--exposure": scenario["exposure"] * scenario["environment_intensity"],
        "--tonemap": "aces-hill",
    }
    flags = ["--no-sun"] + (["--transparent"] if scenario["background"] == "transparent" else [])
    words = [str(word) for option in options.items() for word in option]
    program = arguments.build.resolve() / "bin/sandtable"
    run([str(program), "render", str(folder / scenario["model"]), *words, *flags], {})
    write_png(output, reduce(read_tga(drawn), factor))
    drawn.unlink()


def compare(picture: Picture, reference: Picture) -> tuple[float, Picture]:
    """The error, and a picture of the difference about mid grey."""
    a, b = picture.rgba, reference.rgba
    if (picture.width, picture.height) != (reference.width, reference.height):
        sys.exit("a scenario's pictures differ in size")
    difference = bytearray(len(a))
    total = count = 0
    for pixel in range(0, len(a), 4):
        if a[pixel + 3] == b[pixel + 3] == 255:
            difference[pixel + 3] = 255
            count += 3
            for i in range(pixel, pixel + 3):
                total += abs(a[i] - b[i])
                difference[i] = min(max(128 + DIFFERENCE_GAIN * (a[i] - b[i]), 0), 255)
    return total / count if count else float("nan"), Picture(picture.width, picture.height, difference)


def measure(folder: Path, scenario: Scenario, out: Path) -> Row:
    others = [name for name in RENDERERS if name in scenario["images"]]
    for name in others:
        shutil.copyfile(folder / scenario["images"][name], out / f"{name}.png")
    reference = read_png(out / f"{others[0]}.png")
    errors = {}
    for name in (OURS, *others[1:]):
        errors[name], difference = compare(read_png(out / f"{name}.png"), reference)
        if name == OURS:
            write_png(out / "difference.png", difference)
    # A note on a path-traced picture says how it differs from the scenario.
    note = scenario.get("note", "")
    return Row(scenario["name"], note, others[0], errors, in_mean=others[0] == TRUTH and not note)


def mean_row(rows: list[Row]) -> Row:
    names = [name for name in rows[0].errors if all(name in row.errors for row in rows)]
    errors = {name: fmean(row.errors[name] for row in rows) for name in names}
    return Row(f"Mean of the {len(rows)} marked *", "", TRUTH, errors, in_mean=False)


def table_line(row: Row) -> str:
    cells = [f"{row.errors[name]:.1f}" if name in row.errors else "" for name in (OURS, *RENDERERS[1:])]
    return f"| {row.name + ' *' * row.in_mean:27} | {row.reference:14} | {' | '.join(f'{c:>9}' for c in cells)} |"


def section(row: Row) -> str:
    captions = {row.reference: f"{row.reference}: the reference"}
    captions |= {name: f"{name}: {error:.1f}" for name, error in row.errors.items()}
    captions["difference"] = f"{OURS} less the reference, times {DIFFERENCE_GAIN}"
    title = html.escape(row.name)
    figures = "".join(
        f'<figure><img src="{title}/{name}.png" alt=""><figcaption>{caption}</figcaption></figure>'
        for name, caption in captions.items()
    )
    return f"<h2>{title}</h2><p>{html.escape(row.note)}</p><div>{figures}</div>\n"


def write_page(path: Path, table: list[str], rows: list[Row]) -> None:
    style = "body{background:#334;color:#eee;font:15px sans-serif}div{display:flex}"
    style += "figure{margin:4px;width:20%}img{width:100%}"
    summary = html.escape("\n".join(table))
    head = f'<!doctype html><meta charset="utf-8"><title>Fidelity</title><style>{style}</style>\n'
    path.write_text(f"{head}<pre>{summary}</pre>\n{''.join(map(section, rows))}", encoding="utf-8")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reference", type=Path, help="the folder with scenarios.json")
    parser.add_argument("build", type=Path, help="Sandtable's build folder, with bin/sandtable")
    parser.add_argument("--out", type=Path, help="default: BUILD/fidelity")
    parser.add_argument("--backend", choices=("cpu", "gpu"), default="cpu", help="default: cpu")
    parser.add_argument("--native", action="store_true", help="render at the final size, with nothing to reduce")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="scenarios; default: all")
    return parser.parse_args()


def read_scenarios(path: Path, only: list[str] | None) -> list[Scenario]:
    try:
        scenarios = {scenario["name"]: scenario for scenario in json.loads(path.read_bytes())["scenarios"]}
        return [scenarios[name] for name in only or scenarios]
    except KeyError as error:
        sys.exit(f"{path}: it has no {error}")
    except (OSError, ValueError) as error:
        sys.exit(f"{path}: {error}")


def main() -> None:
    arguments = parse_arguments()
    out = arguments.out or arguments.build / "fidelity"
    scenarios = read_scenarios(arguments.reference / "scenarios.json", arguments.only)
    table = [
        f"| {'Scenario':27} | {'Against':14} | Sandtable |  Filament |   Khronos |",
        f"|{'-' * 29}|{'-' * 16}|{'----------:|' * 3}",
    ]
    print(*table, sep="\n")
    rows = []
    for scenario in scenarios:
        pictures = out / scenario["name"]
        pictures.mkdir(parents=True, exist_ok=True)
        render(arguments, scenario, pictures / f"{OURS}.png")
        rows.append(measure(arguments.reference, scenario, pictures))
        table.append(table_line(rows[-1]))
        print(table[-1], flush=True)
    if counted := [row for row in rows if row.in_mean]:
        table.append(table_line(mean_row(counted)))
        print(table[-1])
    write_page(out / "index.html", table, rows)
    print(f"\nWrote {out / 'index.html'}")


if __name__ == "__main__":
    main()
