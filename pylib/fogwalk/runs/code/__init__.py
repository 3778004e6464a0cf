"""The learner's own code: guarding it, reviewing it, explaining its errors and marking it."""
