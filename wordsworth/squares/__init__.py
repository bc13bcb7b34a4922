"""Word squares: a query, its split into tasks, and running them."""
