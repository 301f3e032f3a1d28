"""Pure rules: no I/O, no clock, no Discord. Players are seat numbers."""
