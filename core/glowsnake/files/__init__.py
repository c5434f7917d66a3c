"""Reading and writing files: within limits, inside a folder, and never half written."""
