"""The guest: it joins a host, and plays back the scenes that it receives."""
