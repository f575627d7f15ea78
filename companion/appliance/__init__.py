"""The machine that the companion runs on: its network, its clock, systemd and the doctor."""
