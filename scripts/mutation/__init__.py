"""The mutation study: does the hunt catch solvers with one small slip, and only those?"""
