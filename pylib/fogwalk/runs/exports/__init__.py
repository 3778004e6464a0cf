"""What a learner takes away from a run. The page loads this only when it is asked for."""
