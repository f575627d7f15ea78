"""The commands: the only code that wires everything together."""
