"""Drinking With Dick Tokens, as the table takes it."""

from engine.tokens.game import Tokens
from tableside.games.plugin import GamePlugin, on_demand

TOKENS = GamePlugin(
    Tokens,
    dealer=on_demand("tokens.dealer:TokensDealer"),
    simulation=on_demand("tokens.simulation:TokensSimulation"),
    card_faces=on_demand("tokens.card_faces:CARD_FACES"),
)
