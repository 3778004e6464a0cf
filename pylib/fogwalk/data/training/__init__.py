"""From a Table to arrays that a model can train on, and back to the table's own units."""

from fogwalk.data.training.encoder import Encoder
from fogwalk.data.training.pitfalls import Pitfall, find_pitfalls
from fogwalk.data.training.plan import Plan, suggest_plan
from fogwalk.data.training.prepare import TrainingData, prepare

__all__ = ["Encoder", "Pitfall", "Plan", "TrainingData", "find_pitfalls", "prepare", "suggest_plan"]
