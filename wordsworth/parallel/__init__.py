"""Running many small jobs, on threads, processes or a cluster, with results in order."""
