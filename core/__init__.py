"""SAGA: writes a novel with a language model and keeps it consistent."""
