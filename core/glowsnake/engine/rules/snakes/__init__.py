"""What can happen to one snake."""
