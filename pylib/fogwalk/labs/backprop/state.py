from typing import NamedTuple

from fogwalk.models.arrays import Array

# The parts of an epoch in slow motion. At rest (0), all but the last are shown at once.
INPUTS, HIDDEN, OUTPUT, OUTPUT_DELTA, HIDDEN_DELTAS, UPDATE = range(1, 7)

# The line of network.py that each part stands for, and which of the times that it runs.
LINES = {
    INPUTS: ("z = product(", 0),
    HIDDEN: ("a = bend(", 0),
    OUTPUT: ("a = bend(", 1),
    OUTPUT_DELTA: ("return delta /", 0),
    HIDDEN_DELTAS: ("delta = blame *", 0),
}


class State(NamedTuple):
    parameters: Array
    before: Array  # the parameters one epoch ago
    epoch: int = 0
    stage: int = 0

    def shows(self, stage: int) -> bool:
        return self.stage == 0 or stage <= self.stage < UPDATE
