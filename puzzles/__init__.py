"""What each puzzle is: instances, text forms, generators and checkers."""
