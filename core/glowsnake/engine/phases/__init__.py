"""The step and its five phases. Start reading at `step.py`."""
