"""What every reader shares: formats, sheets, comments, titles, and saying what was left out."""
