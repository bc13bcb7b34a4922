"""The game in other frameworks. Each wraps `Game`, and needs its extra installed."""
