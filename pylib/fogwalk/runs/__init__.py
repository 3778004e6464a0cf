"""Runs of a lab: history, checkpoints, challenge attempts and the versioned formats."""
