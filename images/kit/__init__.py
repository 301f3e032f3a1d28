"""The drawing kit that gives every picture one look.

theme      colours, type sizes and the eight liveries
geometry   `Box`, and paths to place things along
canvas     `Canvas`: smooth shapes, text, icons and sprites
text       measuring, fitting and wrapping; names made drawable
maps       the United States and the world
tokens     aircraft, markers, trails
pieces     dice, cards, panels, tags, progress bars
chrome     the header, standings and the game-over banner
png        `Backdrop`: a static layer with its palette, and the way to a PNG
sprites    the bounded caches behind all of these

A painter draws whatever never changes once, into a `Backdrop`, and only the position each time;
`images/airport/painter.py` is the shortest example.

The look is flat colour on navy, with cream paper for squares and cards. Avoid gradients and blurs: the PNG
has 256 colours.
"""
