"""Where a batch runs: in this thread, on all cores, or on a cluster."""
