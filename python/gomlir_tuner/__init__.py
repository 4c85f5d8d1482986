"""The autotuner behind `gomlir tune`: see docs/tuning.md."""
