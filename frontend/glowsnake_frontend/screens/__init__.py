"""What the window can show. Each screen takes keys and the mouse, and adds to the frame."""
