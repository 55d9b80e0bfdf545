"""Army books, which pages call lists, and Finish my army.

Legions of Battle only: an army's pages here are gated by `Feature.LISTS`.
"""
