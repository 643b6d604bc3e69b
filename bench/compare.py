#!/usr/bin/env python3
"""Time the yardstick's peer and Sandtable side by side, and measure what each one's shortcuts cost in quality.

PSNR compares a renderer's picture with its own `--lod 0` picture. Only Python's standard library is needed.

What is missing from the work folder is built with the yardstick's scripts. To run where nothing can be built, copy
`peer/`, the `scene-*/` folders and, for the CPU back end, `mesa/` from the work folder of another machine.
"""

import argparse
import math
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from pictures import read_png


@dataclass(frozen=True)
class Result:
    device: str
    median_ms: float
    triangles: int
    psnr: float


def run(command: list[str], environment: dict[str, str]) -> str:
    try:
        done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=False)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}")
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed with status {done.returncode}:\n{done.stderr.strip()}")
    return done.stdout


def read_rgb(path: Path) -> bytearray:
    pixels = read_png(path).rgba
    del pixels[3::4]
    return pixels


def psnr(first: Path, second: Path) -> float:
    a, b = read_rgb(first), read_rgb(second)
    error = sum((x - y) * (x - y) for x, y in zip(a, b, strict=True))
    return 10 * math.log10(255**2 * len(a) / error) if error else math.inf


def field(report: str, name: str) -> str:
    found = re.search(rf"\b{name}=(\S+)", report)
    if not found:
        sys.exit(f"there is no {name}= in:\n{report}")
    return found[1]


def measure(command: list[str], environment: dict[str, str], timing: list[str], picture: Path) -> Result:
    full = picture.with_stem(f"{picture.stem}-lod0")
    report = run([*command, *timing, "--png", str(picture)], environment)
    run([*command, "--warmup", "0", "--frames", "1", "--lod", "0", "--png", str(full)], environment)
    device = report.splitlines()[0]
    return Result(device, float(field(report, "median_ms")), int(field(report, "triangles")), psnr(picture, full))


def prepare_peer(yardstick: Path, work: Path, backend: str) -> dict[str, str]:
    """Builds the peer if need be, and returns the variables that put it on the right driver."""
    mesa = work / "mesa"
    if not (work / "peer/peer").exists() or (backend == "cpu" and not mesa.exists()):
        script = "on-cpu.sh" if backend == "cpu" else "run.sh"
        run([str(yardstick / script), str(work), "500", "--warmup", "0", "--frames", "1"], {"BUILD_ONLY": "1"})
    if backend == "gpu":
        return {}
    return {
        "LD_LIBRARY_PATH": str(mesa / "lib"),
        "__EGL_VENDOR_LIBRARY_FILENAMES": str(mesa / "share/glvnd/egl_vendor.d/50_mesa.json"),
    }


def prepare_scene(yardstick: Path, work: Path, units: int, seed: int) -> Path:
    scene = work / (f"scene-{units}" if seed == 1 else f"scene-{units}-seed-{seed}")
    if not (scene / "scene.json").exists():
        maker = yardstick / "make_scene.py"
        run([sys.executable, str(maker), str(scene), "--units", str(units), "--seed", str(seed)], {})
    return scene


def parse_size(text: str) -> list[str]:
    if not re.fullmatch(r"[1-9]\d*x[1-9]\d*", text):
        raise argparse.ArgumentTypeError(f"expected WxH, not {text!r}")
    return text.split("x")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("yardstick", type=Path, help="the folder with make_scene.py, run.sh and on-cpu.sh")
    parser.add_argument("build", type=Path, help="Sandtable's build folder, with bin/sandtable-yardstick")
    parser.add_argument("--work", type=Path, help="holds the peer, scenes and pictures; default: BUILD/yardstick")
    parser.add_argument("--backend", choices=("cpu", "gpu"), default="cpu", help="default: cpu")
    parser.add_argument("--units", type=int, nargs="+", default=[500, 10000], help="default: 500 10000")
    parser.add_argument("--size", type=parse_size, help="WxH; default: 1280x720 on the CPU, 1920x1080 on the GPU")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    parser.add_argument("--frames", type=int, help="frames to time; default: 15 on the CPU, 100 on the GPU")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    on_cpu = arguments.backend == "cpu"
    width, height = arguments.size or parse_size("1280x720" if on_cpu else "1920x1080")
    size = ["--width", width, "--height", height]
    timing = ["--warmup", "2" if on_cpu else "10", "--frames", str(arguments.frames or (15 if on_cpu else 100))]
    yardstick = arguments.yardstick.resolve()
    program = arguments.build.resolve() / "bin/sandtable-yardstick"
    if not program.exists():
        sys.exit(f"{program} is missing: build Sandtable first")
    work = (arguments.work or arguments.build / "yardstick").resolve()
    pictures = work / "pictures"
    pictures.mkdir(parents=True, exist_ok=True)
    environment = prepare_peer(yardstick, work, arguments.backend)

    for number, units in enumerate(arguments.units):
        scene = str(prepare_scene(yardstick, work, units, arguments.seed))
        name = f"{arguments.backend}-{units}.png"
        peer = measure([str(work / "peer/peer"), scene, *size], environment, timing, pictures / f"peer-{name}")
        ours = measure([str(program), scene, *size, "--backend", arguments.backend], {}, timing, pictures / name)
        if number == 0:
            print(f"Peer: {peer.device}\nOurs: {ours.device}")
            print(f"{width}x{height}, seed {arguments.seed}; pictures are in {pictures}\n")
            print("|   Units |  Peer ms |  Ours ms |  Ratio | Peer dB | Ours dB | Peer Mtri | Ours Mtri |")
            print("|--------:|---------:|---------:|-------:|--------:|--------:|----------:|----------:|")
        print(
            f"| {units:7} | {peer.median_ms:8.2f} | {ours.median_ms:8.2f} | {peer.median_ms / ours.median_ms:5.2f}x "
            f"| {peer.psnr:7.1f} | {ours.psnr:7.1f} | {peer.triangles / 1e6:9.2f} | {ours.triangles / 1e6:9.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
