"""A battle at the table.

taps.py, actions.py, state.py and log.py keep it. Each has a twin in static/js/battle/engine/, and a test plays both.
The other modules write the rules of the dice as data, which the page looks up and adds.
"""
