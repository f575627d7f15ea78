"""From a cue to the ear: wording it, queueing it and playing its lines."""
