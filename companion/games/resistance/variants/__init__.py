"""Each variant is a small script, which the base game calls where the rulebook calls for it."""
