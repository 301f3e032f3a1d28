"""The referee. It knows neither Discord nor any one game.

An operation is a plain function of a `Sitting`, such as `play.act`; `Service.desk.change` runs and stores it.
"""
