from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from PIL import Image

from images.kit.sprites import SpriteCache, once


def draw(name):
    return Image.new("RGBA", (100, 100))


def test_the_cache_keeps_to_its_budget_and_drops_the_least_recently_used():
    cache = SpriteCache(budget=250_000)
    favourite, forgotten = cache.get(draw, "favourite"), cache.get(draw, "forgotten")
    for key in range(20):
        cache.get(draw, key)
        assert cache.get(draw, "favourite") is favourite
        assert cache.used <= 250_000
    assert cache.get(draw, "forgotten") is not forgotten


def test_threads_that_start_together_share_one_static_layer():
    layer, start = once(lambda: Image.new("RGB", (1600, 1200))), Barrier(4)

    def ask(_):
        start.wait()
        return layer()

    with ThreadPoolExecutor(4) as pool:
        layers = list(pool.map(ask, range(4)))
    assert all(other is layers[0] for other in layers)
