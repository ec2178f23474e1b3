"""The rules of UNO as values and pure functions: no I/O, no clock, no Discord."""
