"""Pads made of any two keys on USB devices: quiz handsets, arcade encoders, keypads."""
