"""Hand-ins: the evidence that a learner saves, and the teacher's check of it."""
