"""Envelopes, their total order, the sequencer, the directory and the journal."""
