def h_for_uniform_search(state, goal):
    """The search that takes it is in another file."""
    return 0 * state[0]
