"""Benchmarks, and the browser and hosts that the tests share with them."""
