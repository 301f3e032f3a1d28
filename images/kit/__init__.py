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

A painter draws whatever never changes once, and only the position each time:

    @once
    def backdrop() -> Backdrop:
        canvas = Canvas.board()
        chrome.header(canvas, "Airport")
        maps.draw_us(canvas, maps.us(MAP), clip=MAP)
        return Backdrop(canvas)

    def draw(canvas: Canvas, scene: Scene[AirportState]) -> None:
        edge = chrome.status(canvas, chrome.names(scene), scene.to_move, "to roll")
        chrome.note(canvas, "Airport", "Round 4", until=edge)
        tokens.plane(canvas, (300, 400), seat=0, heading=90)

    def paint(scene: Scene[AirportState]) -> bytes:
        return backdrop().paint(draw, scene)

The look is flat colour on navy, with cream paper for squares and cards. Avoid gradients and blurs: the PNG
has 256 colours.
"""
