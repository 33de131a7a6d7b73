"""The parts of scripts/benchmark.py and scripts/soak.py."""
