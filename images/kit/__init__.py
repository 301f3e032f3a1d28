"""The drawing kit that gives every picture one look.

theme      colours, type sizes and the eight liveries
geometry   `Box`, and paths to place things along
canvas     `Canvas`: smooth shapes, text, icons and sprites
text       measuring and fitting; names made drawable
maps       the United States and the world
looks      `Look`: a seat's name and livery, and whether it leads or is to act
tokens     tokens, markers, crowns and trails
pieces     dice, cards, panels, tags, progress bars
chrome     the header, standings, the last turn's caption and the game-over banner
backdrop   `Backdrop`: a static layer, on which each picture is drawn
palette    the 256 colours of a picture
png        the canvas that a `Backdrop` gives, and its PNG
sprites    the bounded caches behind all of these

A painter draws whatever never changes once, into a `Backdrop`, and only the position each time;
`images/airport/painter.py` is the shortest example.

A phone shows a quarter of the size, so only four things are loud: the tokens, the leader's crown, the seat to
act and the last turn. The look is flat colour on navy, with cream paper for cards. Avoid gradients and
blurs: the PNG has 256 colours.
"""
