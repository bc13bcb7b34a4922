"""What the strong players think with: line values, searches, the opponent model, and training."""
