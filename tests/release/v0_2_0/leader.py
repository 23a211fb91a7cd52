"""A user's bot for Camel Up: it backs the likeliest winner of a leg's last rolls, and otherwise rolls."""

import pyramid_host


def choose(view, choices):
    if len(view["course"]["dice_in"]) > 2:
        return choices[0].label
    chances = pyramid_host.odds(view["position"]).first
    tickets = [choice for choice in choices if choice.action == "ticket" and choice.details["value"] >= 3]
    return next((ticket for ticket in tickets if chances[ticket.details["colour"]] > 0.5), choices[0])
