"""The mathematics. These files import numpy and each other (relatively), and nothing else."""
