"""Drawing on 128 by 64 pixels of one colour."""
