"""Our side of the race between libraries. It runs in the browser and on the desktop."""

import json

import numpy as np

from fogwalk.models import answers, examples, network, starts, training


class Trainer:
    def __init__(self, job: str) -> None:
        self.job = json.loads(job)
        sizes = tuple(self.job["sizes"])
        self.design = network.Network(sizes, "tanh", *(("softmax", "cross-entropy") if sizes[-1] > 1 else ("linear",)))
        self.examples = examples.Examples(np.array(self.job["x"], float), np.array(self.job["targets"], float))
        self.rng = np.random.default_rng(0)
        self.parameters = starts.starting_parameters(self.design, self.rng)
        self.memory = np.zeros_like(self.parameters)

    def epoch(self) -> None:
        self.parameters, self.memory = training.train_epoch(
            self.design, self.parameters, self.memory, self.examples, self.job["rate"], self.job["batch"], self.rng
        )

    def loss(self) -> float:
        return answers.mean_loss(self.design, self.parameters, self.examples)
