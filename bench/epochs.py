"""Time for one epoch with nothing drawn: our models against ConvNetJS and TensorFlow.js, on the same work."""

import json
from collections import defaultdict
from pathlib import Path
from timeit import Timer
from typing import Any

import numpy as np

from fogwalk.publish.places import PACKAGE
from fogwalk.publish.runtime import fetch

from .bench import Bench, medians_of
from .host import Host
from .our_trainer import Trainer
from .stock import stock_site, zipped

HERE = Path(__file__).parent
PEERS = ("ConvNetJS", "TensorFlow.js")
# Layers, examples and batch size. Nothing was tuned to the last three.
SHAPES = (
    ((2, 4, 2, 1), 250, 10),
    ((2, 64, 64, 1), 2000, 64),
    ((64, 32, 10), 1437, 32),
    ((7, 24, 12, 3), 900, 16),
    ((20, 48, 48, 48, 1), 3000, 50),
    ((100, 128, 5), 4000, 200),
)
PEER_FILES = (
    "convnetjs/build/convnet-min.js",
    "@tensorflow/tfjs/dist/tf.es2017.min.js",
    "@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.es2017.min.js",
    "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm",
)


def race_track() -> dict[str, bytes]:
    peers = fetch.npm_packages(HERE / "libraries", "the peers") / "node_modules"
    scripts = {Path(name).name: (peers / name).read_bytes() for name in PEER_FILES}
    scripts["trainers.js"] = (HERE / "libraries/trainers.js").read_bytes()
    page = "".join(f'<script src="{name}"></script>' for name in scripts if name.endswith(".js"))
    ours = {f"fogwalk/models/{path.name}": path.read_bytes() for path in (PACKAGE / "models").glob("*.py")}
    ours["our_trainer.py"] = (HERE / "our_trainer.py").read_bytes()
    return stock_site() | scripts | {"index.html": page.encode(), "ours.zip": zipped(ours)}


def job_for(sizes: tuple[int, ...], count: int, batch: int) -> dict[str, Any]:
    rng = np.random.default_rng(count)
    x = rng.normal(size=(count, sizes[0]))
    truth = np.sin(x @ rng.normal(size=(sizes[0], sizes[-1])) / sizes[0] ** 0.5)
    targets = np.eye(sizes[-1])[truth.argmax(axis=1)] if sizes[-1] > 1 else truth
    return {"sizes": sizes, "batch": batch, "rate": 0.03, "x": x.tolist(), "targets": targets.tolist()}


def on_desktop(job: str) -> tuple[float, float]:
    trainer = Trainer(job)
    for _ in range(10):
        trainer.epoch()
    learned = trainer.loss()
    epochs, seconds = Timer(trainer.epoch).autorange()
    return 1000 * seconds / epochs, learned


def measure(bench: Bench) -> None:
    print(
        f"\nMilliseconds an epoch (and the loss after ten), tanh and plain descent, median of {bench.rounds} in turns"
    )
    with bench.browser() as browser, Host(race_track()) as host:
        for sizes, count, batch in SHAPES:
            job, results = json.dumps(job_for(sizes, count, batch)), defaultdict(list)
            with browser.new_page() as page:
                page.goto(host.address)
                for _ in range(bench.rounds):
                    for name in ("ours", *PEERS):
                        call = "([name, job]) => timeEpochs(name, JSON.parse(job), 0.5)"
                        results[name].append(page.evaluate(call, [name, job]))
            results["ours on the desktop"] = [on_desktop(job) for _ in range(bench.rounds)]
            medians = medians_of(results)
            ratio = min(medians[peer][0] for peer in PEERS) / medians["ours"][0]
            print(f"  {'-'.join(map(str, sizes))}, {count} examples, batch {batch}: {ratio:.2f}x the fastest peer")
            print("   ", ";  ".join(f"{name} {time:.3g} ({loss:.3f})" for name, (time, loss) in medians.items()))
