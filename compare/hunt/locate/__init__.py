"""Where the fault is: suspect lines, and a fix that has been tested on a copy.

A suspect is a lead and a fix is a suggestion. Neither is ever evidence for a verdict.
"""
