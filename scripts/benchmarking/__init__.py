"""The parts of scripts/benchmark.py. The soak uses its server and its replies too."""
