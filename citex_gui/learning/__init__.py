"""Corpora, training, evaluation and experiments."""
